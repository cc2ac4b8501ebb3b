// After each of these, the old gh has to be as it was.
import assert from "node:assert/strict";
import { Readable } from "node:stream";
import { test } from "node:test";
import { startListener } from "../../../fake_github/listener.mjs";
import { ARCHIVE, folderOf, onLinux, openReleases, PROGRAM, redirect, sha256 } from "./support.mjs";
import { tarball } from "./tar.mjs";

const OTHER = sha256("something else");
const gh = { path: PROGRAM, content: "the new gh" };

const BAD_CHECKSUMS = {
  "another sum": [() => `${OTHER}  ${ARCHIVE}\n`, /has the SHA-256 \w{64}, but the checksum file/],
  "an empty file": [() => "", /no entry for/],
  "only a longer name": [(line) => line.replace("  ", "  old_"), /no entry for/],
  "only a further ending": [(line) => line.replace("\n", ".sig\n"), /no entry for/],
  "the true sum first": [(line) => `${line}${OTHER}  ${ARCHIVE}\n`, /entries that differ/],
  "the true sum last": [(line) => `${OTHER}  ${ARCHIVE}\n${line}`, /entries that differ/],
  "a short sum": [(line) => line.slice(1), /a malformed entry/],
  "a sum that is not hexadecimal": [(line) => `g${line.slice(1)}`, /a malformed entry/],
  "a name without a sum": [(line) => `${line}${ARCHIVE}\n`, /a malformed entry/],
};

test("the checksum file has to vouch for the archive", onLinux, async (t) => {
  const { replies, install, publish, assertRefused } = await openReleases(t);
  for (const [name, [checksums, message]] of Object.entries(BAD_CHECKSUMS)) {
    publish({ checksums });
    await t.test(name, () => assertRefused(message));
  }
  replies.delete("/store/gh_2.60.1_checksums.txt");
  await assertRefused(/checksums\.txt answers with HTTP 404/);

  const respelt = (line) => `${line.slice(0, 64).toUpperCase()} *${ARCHIVE}\r\n`;
  publish({ checksums: (line) => `nonsense\n${OTHER}  gh.msi\n${respelt(line)}${line}` });
  assert.equal((await install()).code, 0);
});

const link = (type, target, path = `${folderOf()}/link`) => ({ path, type, target });
const BAD_ENTRIES = {
  "an absolute path": [[gh, { path: "/hubward-test/x" }], /an unsafe path: \/hubward-test/],
  "a path upwards": [[{ path: "../x" }, gh], /an unsafe path/],
  "a path upwards from within": [[gh, { path: `${folderOf()}/../../x` }], /an unsafe path/],
  "a symlink upwards": [[gh, link("symlink", "../../x")], /a link that leads outside/],
  "an absolute symlink": [[gh, link("symlink", "/hubward-test")], /a link that leads outside/],
  "a hard link upwards": [[gh, link("hardlink", "../x")], /a link that leads outside/],
  "a named pipe": [[gh, { path: "pipe", type: "fifo" }], /a special file/],
  "a symlink as gh": [[link("symlink", "other", PROGRAM)], /a link or a folder as/],
  "a hard link as gh": [[{ ...gh, path: "a" }, link("hardlink", "a", PROGRAM)], /a link or a/],
  "gh twice": [[gh, { ...gh, path: `./${PROGRAM}` }], /bin\/gh twice/],
  "gh elsewhere": [[{ ...gh, path: "other/bin/gh" }], /holds no gh_/],
  "an empty gh": [[{ path: PROGRAM }], /has an empty/],
  "a huge file": [[gh, { path: "huge", size: 2 ** 28 }], /unpacks to more than 256/],
  "too many files": [[gh, ...Array(10_000).fill({ path: "a" })], /more than 10000 entries/],
};

test("an archive with the right sum is still looked at", onLinux, async (t) => {
  const { install, publish, assertRefused } = await openReleases(t);
  for (const [name, [entries, message]] of Object.entries(BAD_ENTRIES)) {
    publish({ entries });
    await t.test(name, () => assertRefused(message));
  }
  const cutShort = tarball([{ ...gh, size: 100_000 }]);
  for (const archive of [cutShort, tarball([gh]).subarray(0, 60), "Not found, sorry."]) {
    publish({ archive });
    await assertRefused(/the archive cannot be read/);
  }
  publish({ entries: [{ path: folderOf(), type: "folder" }, link("symlink", "bin/gh"), gh] });
  assert.equal((await install()).code, 0);
});

test("a download that does not end, or ends early, is given up", onLinux, async (t) => {
  const { replies, publish, assertRefused } = await openReleases(t);
  publish();
  function* endless() {
    for (const piece = Buffer.alloc(1 << 20); ;) yield piece;
  }
  replies.set(`/store/${ARCHIVE}`, () => ({ status: 200, body: Readable.from(endless()) }));
  await assertRefused(/is larger than 100/);
  replies.set(`/store/${ARCHIVE}`, ({ reset }) => reset());
  await assertRefused(/lost the connection.*Check the network and HTTPS_PROXY/);
  replies.set(`/store/${ARCHIVE}`, redirect(`/store/${ARCHIVE}`));
  await assertRefused(/redirects more than 5 times/);
});

test("plain http is for loopback alone, and never follows https", onLinux, async (t) => {
  const { tunnel, replies, publish, assertRefused } = await openReleases(t, { proxy: true });
  for (const from of ["http://ghes.test/releases", "file:///releases", "https://a:b@ghes.test/"]) {
    await assertRefused(/address must be https/, [], { from, code: 2 });
  }
  assert.deepEqual(tunnel.tunnels, []);

  const plain = await startListener(() => redirect("http://ghes.test/releases/tag/v2.60.1"));
  t.after(plain.close);
  await assertRefused(/redirects to an address that is not https/, [], { from: plain.origin });
  publish();
  replies.set(`/store/${ARCHIVE}`, redirect(`${plain.origin}/file`));
  await assertRefused(/ghes\.test\/store\/\S+ redirects to an address that is not https/);
});

test("a version has to be one, and to exist", onLinux, async (t) => {
  const { replies, requests, assertRefused } = await openReleases(t);
  for (const typed of ["", "v", "2.1/../../x", "2.1?x", "newest"]) {
    await assertRefused(/is not a version/, [typed], { code: 2 });
  }
  assert.deepEqual(requests, []);
  await assertRefused(/v9\.9\.9\/\S+ answers with HTTP 404\. Check the version/, ["9.9.9"]);
  await assertRefused(/latest answers with HTTP 404\. Name the version/);
  replies.set("/releases/latest", { status: 200, body: "A page." });
  await assertRefused(/leads to no release/);
  replies.set("/releases/latest", redirect("tag/nightly"));
  await assertRefused(/names no version/);
});
