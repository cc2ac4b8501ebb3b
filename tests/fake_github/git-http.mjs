// git over HTTP: our access checks in front of the real `git http-backend`.
import { spawn } from "node:child_process";
import { gitEnvironment } from "./git-repository.mjs";
import { text } from "./reply.mjs";

export const GIT_PATH = /^\/([^/]+\/[^/]+?)(?:\.git)?(\/info\/refs|\/git-(?:upload|receive)-pack)$/;

function gitCaller(model, { headers: { authorization } }) {
  if (authorization === undefined) return model.anonymous;
  const encoded = /^basic (.+)$/i.exec(authorization)?.[1] ?? "";
  const pair = Buffer.from(encoded, "base64").toString();
  return model.accountOf(/^x-access-token:(.+)$/.exec(pair)?.[1]);
}

/** Reads a CGI program's headers, and leaves the rest of its output to be streamed. */
async function readCgiReply(output) {
  const chunks = output[Symbol.asyncIterator]();
  let seen = Buffer.alloc(0);
  while (!seen.includes("\r\n\r\n")) {
    const { done, value } = await chunks.next();
    if (done) return text(500, "git http-backend gave no reply\n");
    seen = Buffer.concat([seen, value]);
  }
  const end = seen.indexOf("\r\n\r\n");
  const lines = seen.toString("latin1", 0, end).split("\r\n");
  const { Status = "200", ...headers } = Object.fromEntries(lines.map((line) => line.split(": ")));
  async function* body() {
    if (seen.length > end + 4) yield seen.subarray(end + 4);
    yield* chunks;
  }
  return { status: Number.parseInt(Status), headers, body: body() };
}

function runBackend({ request, closed }, repo, endpoint) {
  const settings = ["uploadpack.allowFilter=true", "http.receivepack=true"];
  const backend = spawn("git", [...settings.flatMap((each) => ["-c", each]), "http-backend"], {
    stdio: ["pipe", "pipe", "ignore"],
    env: {
      ...gitEnvironment(repo.git.path),
      GIT_PROJECT_ROOT: repo.git.path,
      GIT_HTTP_EXPORT_ALL: "1",
      GIT_PROTOCOL: request.headers["git-protocol"],
      PATH_INFO: endpoint,
      QUERY_STRING: new URLSearchParams(request.query).toString(),
      REQUEST_METHOD: request.method,
      CONTENT_TYPE: request.headers["content-type"],
      CONTENT_LENGTH: String(request.body.length),
      HTTP_CONTENT_ENCODING: request.headers["content-encoding"],
    },
  });
  backend.stdin.on("error", () => {}).end(request.body); // It may refuse without reading.
  // Closing the pipe ends the backend's own children too, which a signal to it would not.
  const discard = () => backend.stdout.resume().destroy();
  const reply = readCgiReply(backend.stdout);
  reply.then(() => (closed.aborted ? discard() : closed.addEventListener("abort", discard)));
  return reply;
}

/** Gives `{repo}`, or `{refusal}` if the caller may not read it, or push to it. */
export function openRepo({ model, request }, fullName, isPush) {
  const caller = gitCaller(model, request);
  const repo = model.findRepo(fullName);
  const visible = caller && repo && caller.canRead(repo);
  // A stranger cannot tell a private repository from a missing one: both ask for a token.
  if (!caller || (caller.isAnonymous && (isPush || !visible))) {
    const challenge = { "www-authenticate": 'Basic realm="git"' };
    return { refusal: text(401, "Invalid username or token.\n", challenge) };
  }
  if (!visible) return { refusal: text(404, "Repository not found.\n") };
  if (isPush && !caller.canPush(repo)) {
    return { refusal: text(403, "Write access is not granted.\n") };
  }
  return { repo };
}

/** Gives a function that carries out the request. */
export function admitGit(exchange) {
  const { request } = exchange;
  request.operation = "git";
  const [, fullName, endpoint] = GIT_PATH.exec(request.path);
  const isPush = (request.query.service ?? endpoint.slice(1)) === "git-receive-pack";

  return () => {
    const { repo, refusal } = openRepo(exchange, fullName, isPush);
    return refusal ?? runBackend(exchange, repo, endpoint);
  };
}
