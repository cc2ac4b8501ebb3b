// Tags, and the releases made of them.
import { apiUrl, inUrl, webUrl } from "../git-shapes.mjs";
import { paged } from "../paging.mjs";
import { failure, json, notFound } from "../reply.mjs";
import { userShape } from "../shapes.mjs";

const TIME = "2026-01-01T00:00:00Z";

/** Fields: `tag`, `target`, `name`, `body`, `author`, `draft`, `prerelease`, and `assets`, which are names or `{name, label}`. */
export function addRelease(repo, fields) {
  repo.releases ??= [];
  const usual = { name: null, body: null, author: "maintainer", draft: false, prerelease: false };
  const id = (repo.id % 2 ** 20) * 1000 + repo.releases.length; // It has to fit GraphQL's Int.
  repo.releases.unshift({ id, ...usual, assets: [], ...fields });
  return repo.releases[0];
}

function archives(call, tag) {
  return {
    tarball_url: apiUrl(call, `tarball/${inUrl(tag)}`),
    zipball_url: apiUrl(call, `zipball/${inUrl(tag)}`),
  };
}

function releaseShape(call, { tag, target = "main", author, assets, ...plain }) {
  const url = apiUrl(call, `releases/${plain.id}`);
  const assetShape = ({ name, label = null }, id) => ({
    ...{ id, node_id: `RA_${id}`, name, label, state: "uploaded", digest: null },
    ...{ content_type: "application/zip", size: 1, download_count: 0 },
    ...{ created_at: TIME, updated_at: TIME, uploader: userShape(call.origin, author) },
    url: apiUrl(call, `releases/assets/${id}`),
    browser_download_url: webUrl(call, `releases/download/${inUrl(`${tag}/${name}`)}`),
  });
  return {
    ...plain,
    ...archives(call, tag),
    ...{ node_id: `RE_${plain.id}`, tag_name: tag, target_commitish: target },
    ...{ url, assets_url: `${url}/assets` },
    upload_url: `${url.replace("/api/v3/", "/api/uploads/")}/assets{?name,label}`,
    html_url: webUrl(call, `releases/tag/${inUrl(tag)}`),
    created_at: TIME,
    published_at: plain.draft ? null : TIME,
    author: userShape(call.origin, author),
    assets: assets.map((asset, id) => assetShape(asset.name ? asset : { name: asset }, id)),
  };
}

const published = (isWanted) => (call) => {
  const found = call.repo.releases?.find((each) => !each.draft && isWanted(each, call.params));
  return found ? json(200, releaseShape(call, found)) : notFound();
};

function listReleases(call) {
  const { repo, caller } = call;
  const visible = (repo.releases ?? []).filter(({ draft }) => !draft || caller.canPush(repo));
  return paged(call, visible, (release) => releaseShape(call, release));
}

/** Publishing makes the tag, if there is none yet. */
function tagIfPublished({ git }, { tag, target = git.defaultBranch, draft }) {
  if (!draft && git.run(["tag", "--list", tag]) === "") git.run(["tag", tag, target]);
}

function createRelease(call) {
  const { repo, caller } = call;
  const { tag_name: tag, target_commitish: target, name = null, body = null } = call.body;
  const { draft = false, prerelease = false } = call.body;
  if (!caller.canPush(repo)) return notFound();
  if (repo.releases?.some((each) => each.tag === tag && !each.draft)) {
    return failure(422, "Validation Failed", { errors: [{ code: "already_exists" }] });
  }
  const author = caller.login;
  const release = addRelease(repo, { tag, target, name, body, draft, prerelease, author });
  tagIfPublished(repo, release);
  return json(201, releaseShape(call, release));
}

function onRelease(handler) {
  return (call) => {
    const { repo, caller, params, request } = call;
    const release = repo.releases?.find(({ id }) => id === params.release_id);
    const isOpen = caller.canPush(repo) || (request.method === "GET" && !release?.draft);
    return release && isOpen ? handler(call, release) : notFound();
  };
}

function updateRelease(call, release) {
  const { tag_name: tag = release.tag, target_commitish: target = release.target } = call.body;
  for (const key of ["name", "body", "draft", "prerelease"]) {
    release[key] = call.body[key] ?? release[key];
  }
  tagIfPublished(call.repo, Object.assign(release, { tag, target }));
  return json(200, releaseShape(call, release));
}

function uploadAsset(call, release) {
  const { name, label } = call.params;
  release.assets.push({ name, label, content: call.request.body });
  return json(201, releaseShape(call, release).assets.at(-1));
}

function listTags(call) {
  const format = "--format=%(refname:lstrip=2) %(objectname) %(*objectname)";
  const rows = call.repo.git.run(["for-each-ref", "--sort=-version:refname", format, "refs/tags"]);
  return paged(call, rows.split("\n").filter(Boolean), (row) => {
    const [name, object, peeled] = row.split(" ");
    const sha = peeled || object;
    const commit = { sha, url: apiUrl(call, `commits/${sha}`) };
    return { name, commit, node_id: `REF_refs/tags/${name}`, ...archives(call, name) };
  });
}

export const rest = {
  "repos/list-tags": listTags,
  "repos/list-releases": listReleases,
  "repos/create-release": createRelease,
  "repos/get-release": onRelease((call, release) => json(200, releaseShape(call, release))),
  "repos/update-release": onRelease(updateRelease),
  "repos/upload-release-asset": onRelease(uploadAsset),
  "repos/get-latest-release": published(({ prerelease }) => !prerelease),
  "repos/get-release-by-tag": published(({ tag }, params) => tag === params.tag),
};

export const repositoryFields = {
  release(repo, { tagName }, { caller }) {
    const found = repo.releases?.find(
      ({ tag, draft }) => tag === tagName && (!draft || caller.canPush(repo)),
    );
    return found && { databaseId: found.id, isDraft: found.draft };
  },
};
