//! When a game of the tuner has said all that it will.

/// A game ends once both sides' scores lie this far to one side. The rest would say little.
const DECIDED: i32 = 450;
/// It is a draw after so many scores in a row within so many points, or after so many moves.
const LEVEL: (usize, i32) = (10, 20);
const LONGEST_GAME: usize = 70;

/// The score that a game ends on, if these, all from one side's view, have settled it.
/// Of the two sides' last, the nearer to level counts.
pub fn adjudicated(scores: &[i32]) -> Option<i32> {
    let &[.., a, b] = scores else { return None };
    let agreed = 0.clamp(a.min(b), a.max(b));
    let level = scores.iter().rev().take_while(|score| score.abs() <= LEVEL.1).count();
    (agreed.abs() >= DECIDED || level >= LEVEL.0 || scores.len() >= LONGEST_GAME).then_some(agreed)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn neither_side_wins_by_its_own_word() {
        assert_eq!(adjudicated(&[900, 100]), None);
        assert_eq!(adjudicated(&[900, -900]), None);
        assert_eq!(adjudicated(&[0, -900, -500]), Some(-500));
        assert_eq!(adjudicated(&[5; LEVEL.0]), Some(5));
    }
}
