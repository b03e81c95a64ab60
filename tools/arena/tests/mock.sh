#!/bin/sh
# A mock engine: mock.sh MODE [FOLDER]. It fills the top row from the left, unless its mode says otherwise.
# With a FOLDER, it leaves a child behind and lists both processes in FOLDER/pids.
# It answers SWAP2BOARD with N stones as `INFO swap2_N ANSWER` has told it, an underscore standing for a space.
# It answers OPENINGBOARD with each of `INFO decisions A+B+...` in turn, and reports `INFO score N` with each move.
mode=$1 folder=$2 games=0
if [ "$folder" ]; then
    sleep 600 &
    echo "$$ $!" >>"$folder/pids"
fi

move() {
    case $mode in
    crash) exit 3 ;;
    hang) sleep 600 ;;
    flood) while :; do echo OK; echo "MESSAGE 1,1"; done ;;
    endless) while :; do printf %01000d 0; done ;;
    illegal) echo "-1,-1"; return ;;
    stubborn) echo "0,0"; return ;;
    slow) sleep 0.05 ;;
    sluggish) sleep 0.3 ;;
    gated) [ $games -le 3 ] || [ -e "$folder/open" ] || sleep 600 ;;
    esac
    # The weak engine plays every other point from the bottom right, and so never makes five.
    if [ "$mode" = weak ]; then cell=$((width * height - 1)) step=-2; else cell=0 step=1; fi
    while point=$((cell % width)),$((cell / width)); case $taken in *" $point "*) ;; *) false ;; esac; do
        cell=$((cell + step))
    done
    taken="$taken$point "
    echo "MESSAGE in $(pwd)"
    [ "$score" ] && echo "MESSAGE depth 3-5 ev $score n 12K"
    echo "$point"
}

swap2() {
    stones=0
    while read -r line && [ "$line" != DONE ]; do stones=$((stones + 1)); done
    [ "$mode" = slow ] && sleep 0.05
    eval "echo \"\$swap2_$stones\"" | tr _ ' '
}

while read -r command argument; do
    case $command in
    START | RECTSTART)
        [ "$mode" = once ] && [ $games = 1 ] && exit
        width=${argument%,*} height=${argument#*,} taken=" " games=$((games + 1))
        if [ "$mode" = refuse ]; then echo "ERROR unsupported size"; else echo OK; fi
        ;;
    TURN) taken="$taken$argument "; move ;;
    BEGIN | DONE) move ;;
    INFO) case $argument in swap2_[035]\ * | decisions\ * | score\ *) eval "${argument% *}=\${argument#* }" ;; esac ;;
    SWAP2BOARD) swap2 ;;
    OPENINGBOARD)
        while read -r line && [ "$line" != DONE ]; do :; done
        echo "OPENING ${decisions%%+*}" | tr _ ' '
        decisions=${decisions#*+}
        ;;
    *,*,*) taken="$taken${command%,*} " ;;
    END) exit ;;
    esac
done
