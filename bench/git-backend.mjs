// git over HTTP with no access checks. Unlike the tests' stand-in, it streams a push too.
import { spawn } from "node:child_process";
import { gitEnvironment } from "../tests/fake_github/git-repository.mjs";

const SETTINGS = ["uploadpack.allowFilter=true", "http.receivepack=true", "receive.autogc=false"];

/** Serves the repositories below `folder`. */
export function serveGit(folder, request, response) {
  const [path, query] = request.url.split("?");
  const { stdin, stdout } = spawn(
    "git",
    [...SETTINGS.flatMap((each) => ["-c", each]), "http-backend"],
    {
      stdio: ["pipe", "pipe", "inherit"],
      env: {
        ...gitEnvironment(folder),
        GIT_PROJECT_ROOT: folder,
        GIT_HTTP_EXPORT_ALL: "1",
        GIT_PROTOCOL: request.headers["git-protocol"],
        PATH_INFO: path,
        QUERY_STRING: query,
        REQUEST_METHOD: request.method,
        CONTENT_TYPE: request.headers["content-type"],
        HTTP_CONTENT_ENCODING: request.headers["content-encoding"],
      },
    },
  );
  request.pipe(stdin);

  let seen = Buffer.alloc(0);
  stdout.on("data", function readHead(chunk) {
    seen = Buffer.concat([seen, chunk]);
    const end = seen.indexOf("\r\n\r\n");
    if (end < 0) return;
    const lines = seen.toString("latin1", 0, end).split("\r\n");
    const { Status = "200", ...headers } = Object.fromEntries(
      lines.map((line) => line.split(": ")),
    );
    response.writeHead(Number.parseInt(Status), headers).write(seen.subarray(end + 4));
    stdout.off("data", readHead).pipe(response);
  });
}
