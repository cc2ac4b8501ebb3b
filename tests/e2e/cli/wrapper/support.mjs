// Real gh and git behind hubward, whose only credential is a file.
import { mkdirSync, symlinkSync } from "node:fs";
import { delimiter } from "node:path";
import { addPull } from "../../../fake_github/pull-model.mjs";
import { hookInput, readHook } from "../../enforce/approvals/support.mjs";
import { openBare, SECRETS } from "../../credentials/support.mjs";
import { hookBinary, hubwardBinary } from "../../support/environment.mjs";

export const MERGE = "gh pr merge 2 -R maintainer/widgets --squash";

export async function openWrapped(t) {
  const world = await openBare(t, { proxy: true });
  const { sandbox, repo } = world;
  const token = world.storedToken("person");
  sandbox.write(SECRETS, `GITHUB_TOKEN=${token}\n`);
  repo.git.commit({ "new.txt": "New\n" }, { branch: "topic" });

  const folder = sandbox.path("home/.local/share/hubward/bin");
  mkdirSync(folder, { recursive: true });
  symlinkSync(hubwardBinary(), `${folder}/gh`);
  const plainPath = sandbox.env.PATH;
  sandbox.env.PATH = folder + delimiter + plainPath;
  sandbox.env.GH_NO_UPDATE_NOTIFIER = "1";

  return {
    ...world,
    token,
    pull: addPull(repo, { head: "topic", title: "Add a file" }),
    /** As an agent's shell would run it. */
    sh: (command, options) => sandbox.run(["-c", command], { binary: "bash", ...options }),
    hook: async (host, command, moment) =>
      readHook(
        await sandbox.run(["--host", host], {
          binary: hookBinary(),
          stdin: hookInput(host, command, sandbox.cwd, moment),
        }),
      ),
    /** Puts a script in the real gh's place. */
    replaceGh(text, name = "stub") {
      world.script(`${name}/gh`, text);
      sandbox.env.PATH = [folder, sandbox.path(name), plainPath].join(delimiter);
    },
  };
}
