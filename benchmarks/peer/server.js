// boardgame.io on the PostgreSQL database whose URL is given, serving a game that only counts.
const { PostgresStore } = require("bgio-postgres");
const { Server } = require("boardgame.io/server");

const counter = {
  name: "counter",
  disableUndo: true, // Or its state would grow with each move of the turn.
  setup: () => ({ count: 0 }),
  moves: {
    add: ({ G }) => {
      G.count += 1;
    },
  },
};

const db = new PostgresStore(process.argv[2], { logging: false, pool: { max: 16 } });
Server({ games: [counter], db, origins: false })
  .run({ port: { host: "127.0.0.1", port: 0 } })
  .then(({ appServer }) => console.log(appServer.address().port));
