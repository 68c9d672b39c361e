#!/usr/bin/env bash
# Compiles the programs of docs/libraries.md, and holds them to what our own steps do.
# Usage, from the root: docs/libraries/check.sh NEW_COMPILER ASIO_INCLUDE_DIR
set -euo pipefail
out=build/libraries
mkdir -p $out
sockets=(steps/*_sockets)
with_asio=(c++ -std=c++20 -isystem "$2" -iquote "${sockets[0]}")

# Usage: compile PROGRAM COMPILER OPTION...
compile() {
    "${@:2}" -Wall -Wextra -Werror "docs/libraries/$1.cpp" -o "$out/$1"
}

# Usage: same_output PROGRAM STEP_NAME COMPILER OPTION...
same_output() {
    compile "$1" "${@:3}"
    c++ -std=c++20 steps/*_"$2"/*.cpp -o "$out/$2"
    diff <("$out/$1" || echo "$1 failed") <("$out/$2")
    echo "$1 prints what $2 does"
}

# Every name in the table's column for Asio is in the code that is compiled here.
check_names() {
    # shellcheck disable=SC2016 # The backticks are Markdown's.
    sed -n '/^| Here | Asio |/,/^$/p' docs/libraries.md | cut -d '|' -f 3 | grep -o '`[^`]*`' |
        sed 's/<T>//; s/`//g' | while read -r name; do
        grep -qF -- "$name" docs/libraries/asio_* || { echo "No program uses $name"; return 1; }
    done
}

# The server is sanitized here, and is stopped while a bomb ticks, to try its owners.
client_and_server() {
    compile asio_client "${with_asio[@]}"
    compile asio_server "${with_asio[@]}" -g1 -fsanitize=address
    # Without --foreground, timeout would pass our one SIGTERM on twice.
    exec 3< <(exec timeout --foreground 20 $out/asio_server serve)
    local server=$! greeting
    read -r greeting <&3
    local client=("$out/asio_client" "${greeting##*:}")
    diff <("${client[@]}" "2 click" "1 TICK" $'9 tick\ndefuse' "$(printf 'x%.0s' {1..999})") \
        <(printf '%s\n' click click BOOM! tick BOOM! tick "defused 1" "That line is over 200 bytes.")
    diff <("${client[@]}" "1 tick" "60 click") <(echo "out of time")
    kill -TERM $server
    wait $server
    echo "asio_client is served in order and within its limit, and asio_server stops cleanly"
}

check_names
same_output asio_bombs multi_bomb_loop "${with_asio[@]}" &
bombs=$!
same_output asio_threads threads "${with_asio[@]}"
same_output std_generator generator_scheduler "$1" -std=c++23 -static-libstdc++
client_and_server
wait $bombs
compile asio_server "${with_asio[@]}" -O1
python3 tests/15_sockets/server_load.py $out/asio_server
