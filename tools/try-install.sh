#!/usr/bin/env bash
# Install the last commit into empty environments outside the checkout, once from a wheel and
# once from a git URL, and see that `score` and `serve` work in each, and the example package too.
set -euo pipefail

checkout=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
server=
trap '[ -z "$server" ] || kill "$server"; rm -rf "$scratch"' EXIT
cd "$scratch"

git clone --quiet "$checkout" clone
uv build --quiet --wheel --out-dir dist clone
cp clone/examples/club-night.csv .
cp -r clone/examples/claim-jumpers .
rm -rf clone

for source in dist/*.whl "git+file://$checkout"; do
    rm -rf env home
    export STARLEDGER_HOME=$scratch/home
    uv venv --quiet --python "$checkout/.venv/bin/python" env
    uv pip install --quiet --python env "$source"
    scored=$(env/bin/starledger score club-night.csv --csv standings)
    grep --quiet '^1,Blue,101$' <<<"$scored"

    env/bin/starledger serve --demo --grpc-port 0 2>log &
    server=$!
    for _ in $(seq 1200); do grep --quiet Ctrl-C log && break || sleep 0.1; done
    grep --quiet Ctrl-C log || { cat log; exit 1; }
    [ "$(env/bin/starledger standings --csv)" = "$scored" ]
    site=$(sed -n 's/^Open //p' log)
    no_proxy=127.0.0.1 env/bin/python -c 'import sys, urllib.request as web; web.urlopen(sys.argv[1]).read()' "$site/app.js"
    kill "$server"
    wait "$server"
    server=

    uv pip install --quiet --python env ./claim-jumpers
    scored=$(env/bin/starledger score claim-jumpers/rush.csv --scenario claim-jumpers --csv standings)
    grep --quiet '^1,Blue,18$' <<<"$scored"
    env/bin/starledger simulate claim-jumpers --fast-play --ships 1 --turns 2 --export bots >/dev/null
    env/bin/starledger verify --deep bots >/dev/null
    rm bots
    echo "Installed from ${source%%[/:]*}: score, serve and a scenario package work."
done
