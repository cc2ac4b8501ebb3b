// The build that is being tested, installed and packed into scratch folders.
import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { hubwardBinary } from "../../support/environment.mjs";
import { CHECKOUT, openSandbox } from "../../support/index.mjs";

const BUILD = join(hubwardBinary(), "../..");
const isBuild = existsSync(join(BUILD, "CPackConfig.cmake")) && existsSync("/etc/debian_version");
const options = { skip: !isBuild && "it needs a build folder, and Debian's tools" };

const EXPECTED = [
  "bin/hubward",
  "bin/hubward-hook",
  "share/bash-completion/completions/hubward",
  "share/doc/hubward/CHANGELOG.md",
  "share/doc/hubward/CONTRIBUTING.md",
  "share/doc/hubward/LICENSE",
  "share/doc/hubward/README.md",
  "share/doc/hubward/SECURITY.md",
  "share/fish/vendor_completions.d/hubward.fish",
  "share/hubward/hubward.service",
  "share/man/man1/hubward-hook.1",
  "share/man/man1/hubward.1",
  "share/zsh/site-functions/_hubward",
  ...readdirSync(join(CHECKOUT, "docs")).map((page) => `share/doc/hubward/docs/${page}`),
  ...readdirSync(join(CHECKOUT, "skills")).map((name) => `share/hubward/skills/${name}/SKILL.md`),
];

const inDebian = (path) =>
  path
    .replace("site-functions", "vendor-completions")
    .replace("LICENSE", "copyright")
    .replace(/\.1$/, ".1.gz");

async function openTools(t) {
  const sandbox = await openSandbox(t);
  async function run([binary, ...args], more) {
    const { code, stdout, stderr } = await sandbox.run(args, { binary, ...more });
    assert.equal(code, 0, stderr);
    return stdout.trim();
  }
  /** `prefix` holds those files and the notices, and programs that run. Gives their version. */
  async function assertInstalled(prefix, expected) {
    const files = (await run(["find", prefix, "-type", "f", "-printf", "%P\n"])).split("\n");
    assert.deepEqual(files.filter((path) => !path.includes("/notices/")).sort(), expected.sort());
    assert.equal(await run(["find", prefix, "-empty", "-o", "-perm", "/022"]), "");
    const [, version] = (await run([join(prefix, "bin/hubward"), "--version"])).split(" ");
    const ofHook = await run([join(prefix, "bin/hubward-hook"), "--version"]);
    assert.equal(ofHook, `hubward-hook ${version}`);
    return version;
  }
  return { sandbox, run, assertInstalled };
}

test("cmake --install follows --prefix and DESTDIR", options, async (t) => {
  const { sandbox, run, assertInstalled } = await openTools(t);
  const env = { DESTDIR: sandbox.path("staged") };
  await run(["cmake", "--install", BUILD, "--prefix", "/opt/x", "--strip"], { env });
  await assertInstalled(sandbox.path("staged/opt/x"), EXPECTED);
  const script = sandbox.path("staged/opt/x/share/zsh/site-functions/_hubward");
  assert.equal(readFileSync(script, "utf8"), (await sandbox.run(["completion", "zsh"])).stdout);
});

test("the tarball and the .deb hold the same, and every sum is listed", options, async (t) => {
  const { sandbox, run, assertInstalled } = await openTools(t);
  const cwd = sandbox.path("packages");
  sandbox.write("packages/hubward_0.0.0_old.deb", "From an earlier version.");
  sandbox.write("packages/hubward-0.0.0-agent-zero.zip", "From an earlier version.");
  await run([join(CHECKOUT, "scripts/package.sh"), BUILD, cwd]);
  const [, plugin, tarball, deb, ...others] = readdirSync(cwd).sort();
  assert.deepEqual(others, []);
  const sums = await run(["sha256sum", "-c", "SHA256SUMS"], { cwd });
  assert.equal(sums, [plugin, tarball, deb].map((name) => `${name}: OK`).join("\n"));

  await run(["tar", "-xf", tarball, "-C", sandbox.cwd], { cwd });
  await assertInstalled(join(sandbox.cwd, tarball.replace(".tar.gz", "")), EXPECTED);

  await run(["dpkg-deb", "--extract", deb, sandbox.path("root")], { cwd });
  const version = await assertInstalled(sandbox.path("root/usr"), [
    ...EXPECTED.map(inDebian),
    ...["share/doc/hubward/changelog.gz", "share/lintian/overrides/hubward"],
  ]);
  assert.equal(plugin, `hubward-${version}-agent-zero.zip`);
  const field = (name) => run(["dpkg-deb", "--field", deb, name], { cwd });
  assert.deepEqual([await field("Version"), await field("Recommends")], [version, "gh"]);
  const needs = (await field("Depends")).split(", ").map((each) => each.split(" ")[0]);
  for (const name of ["git", "ripgrep", "libc6"]) assert.ok(needs.includes(name), name);
});
