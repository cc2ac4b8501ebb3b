/* global connect, element, fill, linkTo, parseResult, say */

const DETAILS = {
  bio: "Bio",
  company: "Company",
  location: "Location",
  email: "Email",
  blog: "Website",
  public_repos: "Public repositories",
  total_private_repos: "Private repositories",
  followers: "Followers",
  following: "Following",
};

connect("get_me").then(({ result }) => {
  const { data, error } = parseResult(result);
  if (error) return say(`It failed: ${error}`);
  const { login, details = {} } = data;
  const rows = Object.entries(DETAILS)
    .filter(([name]) => (details[name] ?? "") !== "")
    .map(([name, label]) => [element("dt", {}, label), element("dd", {}, String(details[name]))]);
  fill("h1", details.name ? `${details.name} (${login})` : login);
  fill("main", element("dl", {}, rows));
  say(linkTo(data.profile_url));
});
