// A CONNECT proxy with one destination. It never looks up or dials the name that a client gives.
import http from "node:http";
import net from "node:net";
import { listenOnLoopback } from "./listener.mjs";

/** Tunnels requests for `authority` ("name:port") to the loopback `port`, and refuses the rest. */
export async function startProxy(authority, port) {
  const tunnels = [];
  const server = http.createServer((_, outgoing) => outgoing.writeHead(405).end());
  server.on("connect", ({ url: target, headers }, client, head) => {
    const allowed = target === authority;
    tunnels.push({ target, headers, allowed });
    client.on("error", () => client.destroy());
    if (!allowed) return client.end("HTTP/1.1 403 Forbidden\r\n\r\n");

    const upstream = net.connect(port, "127.0.0.1", () => {
      client.write("HTTP/1.1 200 OK\r\n\r\n");
      upstream.write(head);
      client.pipe(upstream).pipe(client);
    });
    upstream.on("error", () => client.destroy());
    client.on("close", () => upstream.destroy());
  });
  const listener = await listenOnLoopback(server);
  return { url: `http://127.0.0.1:${listener.port}`, tunnels, close: listener.close };
}
