// Plays GAMES new matches at once on the server at PORT, MOVES each, and prints the seconds taken.
// It speaks the socket API itself, since the full client would run the game's reducer too.
const { randomUUID } = require("node:crypto");
const { once } = require("node:events");
const { io } = require("socket.io-client");

const [port, games, moves] = process.argv.slice(2).map(Number);
const add = { type: "MAKE_MOVE", payload: { type: "add", args: [], playerID: "0" } };

async function stored({ socket, id }) {
  socket.emit("sync", id, "0", undefined, 1);
  const [, { state }] = await once(socket, "sync");
  return state.G.count;
}

async function open() {
  const options = { transports: ["websocket"], forceNew: true };
  const match = { socket: io(`http://127.0.0.1:${port}/counter`, options), id: randomUUID() };
  const seated = once(match.socket, "matchData");
  await stored(match);
  await seated;
  return match;
}

async function play({ socket, id }) {
  for (let move = 0; move < moves; move++) {
    socket.emit("update", add, move, id, "0");
    await once(socket, "update");
  }
}

async function main() {
  const matches = await Promise.all(Array.from({ length: games }, open));
  const start = performance.now();
  await Promise.all(matches.map(play));
  const seconds = (performance.now() - start) / 1000;
  for (const match of matches) {
    // The server answers a move before it stores it, so the last may still be on its way.
    const count = await stored(match);
    if (count < moves - 1) throw new Error(`Only ${count} of ${moves} moves were stored.`);
    match.socket.close();
  }
  console.log(seconds);
}

main();
