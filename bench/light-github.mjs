// A GitHub that costs next to nothing, as a process of its own. It prints its port, and serves
// until stdin ends. Items are the examples in GitHub's OpenAPI description, so of their real size.
// It sends no ETag, so every reply comes in full. An argument delays each by so many milliseconds.
// A second one names a folder: it then speaks TLS, with the certificate.pem that it leaves there,
// and also serves the git repositories in it.
import http from "node:http";
import https from "node:https";
import { Readable, pipeline } from "node:stream";
import { findOperation } from "../tests/fake_github/operations.mjs";
import { description, resolve } from "../tests/fake_github/schemas.mjs";
import { makeCertificate } from "../tests/fake_github/tls.mjs";
import { serveGit } from "./git-backend.mjs";

const HUGE_BYTES = 100e6;
const LINES = `+${"x".repeat(98)}\n`.repeat(1000);
const BLOB = "b".repeat(40);

function example(path) {
  const { id } = findOperation("GET", path).operation;
  const { get } = Object.values(description().paths).find((item) => item.get?.operationId === id);
  const [first] = Object.values(resolve(get.responses[200]).content["application/json"].examples);
  return resolve(first).value;
}

const thirty = (path) => JSON.stringify(Array(30).fill(example(path)[0]));

const repository = (full_name, isPrivate) =>
  JSON.stringify({ ...example("/repos/o/r"), full_name, private: isPrivate });

const BODIES = Object.fromEntries(
  Object.entries({
    "/user": JSON.stringify(example("/user")),
    "/repos/o/r": repository("o/r", false),
    "/repos/o/private": repository("o/private", true),
    "/repos/o/private/commits": thirty("/repos/o/r/commits"),
    "/repos/o/r/branches": thirty("/repos/o/r/branches"),
    "/repos/o/r/commits": thirty("/repos/o/r/commits"),
    "/repos/o/r/pulls": thirty("/repos/o/r/pulls"),
    "/repos/o/r/issues/1/comments": JSON.stringify(example("/repos/o/r/issues/comments/1")),
    "/api/graphql": JSON.stringify({ data: { repository: { issue: { title: "A", body: "B" } } } }),
    "/repos/o/huge": repository("o/huge", false),
    "/repos/o/huge/contents/file": JSON.stringify({ type: "file", sha: BLOB, size: HUGE_BYTES }),
  }).map(([path, text]) => [path, Buffer.from(text)]),
);

function* repeated(start, piece, end, bytes = HUGE_BYTES) {
  yield start;
  for (let sent = 0; sent < bytes; sent += piece.length) yield piece;
  yield end;
}

const diffOf = (name, lines) =>
  `diff --git a/${name} b/${name}\n--- a/${name}\n+++ b/${name}\n@@ -0,0 +1,${lines} @@\n`;
const commits = `${BODIES["/repos/o/r/commits"].toString().slice(1, -1)},`;
const lastCommit = `${JSON.stringify(example("/repos/o/r/commits")[0])}]`;

const STREAMS = {
  "/repos/o/huge/pulls/1": () =>
    repeated(diffOf("first", 1e6), LINES, `${diffOf("last", 1)}+end\n`),
  [`/repos/o/huge/git/blobs/${BLOB}`]: () => repeated("", LINES, "+end\n"),
  "/repos/o/huge/commits": () => repeated("[", commits, lastCommit),
  "/repos/o/large/commits": () => repeated("[", commits, lastCommit, 15e6),
};

const [delay = 0, folder] = process.argv.slice(2);

function answer(request, response) {
  if (request.url.includes(".git/")) {
    serveGit(folder, request, response);
    return;
  }
  const path = request.url.replace(/^\/api\/v3|\?.*/g, "");
  if (path in STREAMS) {
    pipeline(Readable.from(STREAMS[path]()), response, () => {});
    return;
  }
  const body = BODIES[path] ?? Buffer.from('{"message":"Not Found"}');
  response.writeHead(path in BODIES ? 200 : 404, {
    "content-type": "application/json",
    "content-length": body.length,
  });
  response.end(body);
}

const options = { noDelay: true, ...(folder && makeCertificate(folder)) };
const server = (folder ? https : http).createServer(options, (...exchange) =>
  delay > 0 ? setTimeout(answer, delay, ...exchange) : answer(...exchange),
);
server.keepAliveTimeout = 0;
server.listen({ port: 0, host: "127.0.0.1", backlog: 4096 }, () =>
  console.log(server.address().port),
);
process.stdin.on("end", () => process.exit()).resume();
