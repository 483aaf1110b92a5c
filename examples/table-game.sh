#!/usr/bin/env bash
# A table game of Spring Cleaning, in JSON over HTTP. It needs curl and jq.
# Run it as: examples/table-game.sh [URL]
set -euo pipefail
server=${1:-http://127.0.0.1:8080}

# Unless told not to, curl would ask any http_proxy for a server on this machine or its network.
nearby=localhost,127.0.0.1,::1,.local,10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
export no_proxy=${no_proxy:-${NO_PROXY:-}}
[[ $no_proxy == '*' ]] || no_proxy+=,$nearby

secret() { od -An -N24 -tx1 /dev/urandom | tr -d ' \n'; }

# call TOKEN METHOD JSON
call() {
    curl --silent --show-error --fail-with-body "$server/starledger.v1.GameService/$2" \
        --header "authorization: Bearer $1" --header 'content-type: application/json' --data "$3"
}

# send TOKEN COMMAND. A retry would use the same request id.
send() {
    call "$1" SubmitCommand "$(jq -n --arg game "$game" --arg id "$(secret)" --argjson command "$2" \
        '{gameId: $game, requestId: $id, command: $command}')"
}

tell() { jq -r '.receipt.entries[]?.text, .message // empty'; }

host=$(secret) red=$(secret)
game=$(call "$host" CreateGame '{"requestId": "new", "setup": {"title": "Game night"}}' |
    jq -r .receipt.head.gameId)
code=$(send "$host" '{"invite": {"role": "ROLE_SEAT"}}' | jq -r .invitationCode)
call "$red" JoinGame "{\"requestId\": \"join\", \"code\": \"$code\", \"name\": \"Red\"}" | tell

# A player reports what concerns them, and the host reports for anybody.
send "$red" '{"report": {"launch": {"player": "Red", "ship": "Anvil", "bpv": 140}}}' | tell
send "$host" '{"report": {"launch": {"player": "Blue", "ship": "Bishop", "bpv": 130}}}' | tell
send "$red" '{"report": {"at": {"turn": 1, "impulse": 14},
    "hit": {"ship": "Bishop", "attackers": [{"player": "Red"}], "shields": 12}}}' | tell

# A refusal is an HTTP error, with a sentence for people.
send "$red" '{"report": {"hit": {"ship": "Bishp", "attackers": [{"player": "Red"}], "shields": 1}}}' |
    tell || true

send "$host" '{"end": {}}' | tell
call "$red" GetStandings "{\"gameId\": \"$game\"}" |
    jq -r '.standings.players[] | "\(.rank). \(.name) \(.total)"'
