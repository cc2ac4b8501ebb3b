// Node before version 24 ignores HTTPS_PROXY. NODE_OPTIONS loads this file, which leads each TLS
// connection to one of GitHub's hosts, or in a sandbox to any host, through hubward's gateway.
"use strict";
const net = require("node:net");
const tls = require("node:tls");
const { syncBuiltinESMExports } = require("node:module");
const { Duplex } = require("node:stream");

const hosts = (process.env.HUBWARD_GATEWAY_HOSTS ?? "").split(",");
const address = process.env.HTTPS_PROXY;
const connectDirectly = tls.connect;

/** Returns a stream that can be written to at once, while the proxy has yet to answer. */
function openTunnel(target) {
  const proxy = new URL(address);
  const host = proxy.hostname.replace(/^\[|\]$/g, "");
  const isSecure = proxy.protocol === "https:";
  const port = Number(proxy.port) || (isSecure ? 443 : 80);
  const socket = (isSecure ? connectDirectly : net.connect)({ host, port }).setNoDelay();
  const login = Buffer.from(`${proxy.username}:${decodeURIComponent(proxy.password)}`);
  socket.write(
    `CONNECT ${target} HTTP/1.1\r\nHost: ${target}\r\n` +
      `Proxy-Authorization: Basic ${login.toString("base64")}\r\n\r\n`,
  );
  const tunnel = new Duplex({
    read: () => socket.resume(),
    write: (chunk, _encoding, done) => socket.write(chunk, done),
    final: (done) => socket.end(done),
    destroy(error, done) {
      socket.destroy();
      done(error);
    },
  });
  tunnel.cork();
  let answer = "";
  let isOpen = false;
  socket.on("data", (chunk) => {
    if (isOpen) {
      if (!tunnel.push(chunk)) socket.pause();
      return;
    }
    answer += chunk;
    isOpen = /^HTTP\/1\.1 200 .*\r\n\r\n$/s.test(answer);
    if (isOpen) tunnel.uncork();
  });
  socket.on("end", () => {
    if (isOpen) tunnel.push(null);
    else tunnel.destroy(new Error(answer.split("\r\n\r\n")[1]?.trim() || "the gateway has closed"));
  });
  socket.on("error", (error) => tunnel.destroy(error));
  return { socket, tunnel };
}

tls.connect = function connect(...args) {
  const [options, ...rest] = args;
  const host = options?.host?.toLowerCase?.();
  const isLocal = !host || /^(localhost|127\.[\d.]+|::1)$/.test(host);
  const isListed = hosts.includes(host) || (hosts.includes("*") && !isLocal);
  if (!address || !isListed || options.socket || options.path) return connectDirectly(...args);
  const { socket, tunnel } = openTunnel(`${net.isIPv6(host) ? `[${host}]` : host}:${options.port}`);
  const secured = connectDirectly({ ...options, socket: tunnel }, ...rest);
  // An idle connection in a pool must not keep the program alive.
  for (const method of ["ref", "unref"]) secured[method] = () => (socket[method](), secured);
  if (options.timeout) secured.setTimeout(options.timeout);
  return secured;
};
syncBuiltinESMExports();
