// gh's releases as github.com lays them out, on loopback.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import { startListener } from "../../../fake_github/listener.mjs";
import { startProxy } from "../../../fake_github/proxy.mjs";
import { makeCertificate, TLS_NAME } from "../../../fake_github/tls.mjs";
import { openSandbox } from "../../support/index.mjs";
import { tarball } from "./tar.mjs";

const CPU = { x64: "amd64", arm64: "arm64" }[process.arch];
export const onLinux = { skip: (process.platform !== "linux" || !CPU) && "another platform" };

export const folderOf = (version = "2.60.1") => `gh_${version}_linux_${CPU}`;
export const ARCHIVE = `${folderOf()}.tar.gz`;
export const PROGRAM = `${folderOf()}/bin/gh`;

export const sha256 = (bytes) => createHash("sha256").update(bytes).digest("hex");
export const redirect = (location) => ({ status: 302, headers: { location } });
export const fakeGh = (version) => `#!/bin/sh\necho gh version ${version}\n`;

/** `tls` and `proxy` are as for the stand-in. An older gh is installed already. */
export async function openReleases(t, { tls = false, proxy = false } = {}) {
  const sandbox = await openSandbox(t);
  const certificate = tls || proxy ? makeCertificate(sandbox.path("tmp")) : undefined;
  /** From a path to its reply, or to a function that gives one. */
  const replies = new Map();
  const requests = [];
  const listener = await startListener((request, connection) => {
    requests.push(request);
    const reply = replies.get(request.path) ?? { status: 404 };
    return typeof reply === "function" ? reply(connection) : reply;
  }, certificate);
  const tunnel = proxy && (await startProxy(`${TLS_NAME}:443`, listener.port));
  t.after(() => Promise.all([listener, tunnel].map((server) => server && server.close())));
  if (certificate) sandbox.env.SSL_CERT_FILE = certificate.file;
  if (tunnel) sandbox.env.HTTPS_PROXY = tunnel.url;

  const address = `${proxy ? `https://${TLS_NAME}` : listener.origin}/releases`;
  const installed = sandbox.write("home/.local/share/hubward/libexec/gh", "the old gh");
  const install = (args = [], { from = address, ...options } = {}) =>
    sandbox.run(["install-gh", "--from", from, ...args], options);

  function assertUntouched() {
    assert.deepEqual(readdirSync(dirname(installed)), ["gh"]);
    assert.equal(readFileSync(installed, "utf8"), "the old gh");
  }

  return {
    ...{ sandbox, address, replies, requests, tunnel, installed, install, assertUntouched },

    /** Makes it the latest. `checksums` gets the archive's true line, and gives that file. */
    publish({ version = "2.60.1", entries, archive, checksums = (line) => line } = {}) {
      const folder = folderOf(version);
      archive ??= tarball(entries ?? [{ path: `${folder}/bin/gh`, content: fakeGh(version) }]);
      const name = `${folder}.tar.gz`;
      const files = {
        [name]: archive,
        [`gh_${version}_checksums.txt`]: checksums(`${sha256(archive)}  ${name}\n`),
      };
      for (const [file, body] of Object.entries(files)) {
        replies.set(`/releases/download/v${version}/${file}`, redirect(`/store/${file}?signed=1`));
        replies.set(`/store/${file}`, { status: 200, body });
      }
      replies.set("/releases/latest", redirect(`${address}/tag/v${version}`));
    },

    /** Installing has to fail with that message, and leave the old gh and nothing else. */
    async assertRefused(message, args, { code: expected = 1, ...options } = {}) {
      const { code, stdout, stderr } = await install(args, options);
      assert.match(stderr, message);
      assert.deepEqual({ code, stdout }, { code: expected, stdout: "" });
      assertUntouched();
    },
  };
}
