//! The table's memory: zeroed lazily by the system, on huge pages where it has them.
#![allow(unsafe_code)]

use std::sync::atomic::AtomicU64;

/// Zeroed words that many threads may read and write.
#[cfg(not(target_family = "wasm"))]
pub struct SharedMemory(memmap2::MmapRaw);

#[cfg(not(target_family = "wasm"))]
impl SharedMemory {
    pub fn zeroed(bytes: usize) -> std::io::Result<Self> {
        let map = memmap2::MmapMut::map_anon(bytes)?;
        // Only a hint: without huge pages the table is a little slower.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Ok(Self(map.into()))
    }

    pub fn as_slice(&self) -> &[AtomicU64] {
        // SAFETY: the mapping is private, writable, zeroed, aligned to a page, and lives as long
        // as `self`. It is reached through these atomics alone.
        unsafe { std::slice::from_raw_parts(self.0.as_mut_ptr().cast(), self.0.len() / size_of::<AtomicU64>()) }
    }
}

/// WebAssembly has no mappings.
#[cfg(target_family = "wasm")]
pub struct SharedMemory(Box<[AtomicU64]>);

#[cfg(target_family = "wasm")]
impl SharedMemory {
    pub fn zeroed(bytes: usize) -> std::io::Result<Self> {
        let words = bytemuck::try_zeroed_slice_box(bytes / size_of::<AtomicU64>());
        words.map(Self).map_err(|()| std::io::ErrorKind::OutOfMemory.into())
    }

    pub fn as_slice(&self) -> &[AtomicU64] {
        &self.0
    }
}

/// Asks the processor to start loading `value`.
pub fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: SSE is part of x86-64, and a prefetch changes nothing that a program can observe.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast());
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: every 64-bit Arm has this instruction, and it changes nothing that a program can observe.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) value, options(nostack, readonly, preserves_flags));
    }
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
    let _ = value;
}
