// A Compose service for the tests: it says who it is, calls others and shows its files.
const fs = require("fs");
const http = require("http");
const os = require("os");

const answers = {
  "/": (query, port) => `${process.env.WHO}:${port}`,
  "/ip": () => Object.values(os.networkInterfaces()).flat().find((it) => !it.internal && it.family === "IPv4").address,
  "/file": (path) => (fs.existsSync(path) ? fs.readFileSync(path, "utf8") : "missing"),
  "/self": () => [process.getuid(), process.cwd(), process.pid === 1, ...process.argv.slice(2)].join(" "),
  "/call": (url) =>
    new Promise((resolve) => {
      const call = http.get(`http://${url}`, { agent: false, timeout: 3000 }, (reply) => {
        reply.once("data", (text) => resolve(text.toString()));
      });
      call.on("timeout", () => call.destroy()).on("error", () => resolve("unreachable"));
    }),
};

for (const port of process.env.PORTS.split(",")) {
  http
    .createServer(async (request, reply) => {
      const [path, ...query] = request.url.split("?");
      reply.end(await answers[path](query.join("?"), port));
    })
    .listen(port);
}
