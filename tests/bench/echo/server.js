// The echo server on Node. A pipe is faster there than a loop that awaits each chunk.
const net = require("node:net");

const server = net.createServer({ noDelay: true }, (client) => client.pipe(client));
server.listen({ host: "127.0.0.1", port: 0, backlog: 65535 }, () => {
  console.log(String(server.address().port));
});
