#include "frontends/sandbox/home.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/process.hpp"
#include "base/text.hpp"
#include "base/word_list.hpp"
#include "frontends/sandbox/git/settings.hpp"
#include "frontends/sandbox/system_files.hpp"

namespace hubward::sandbox {
namespace {

/// These folders hold programs and their libraries, and no login.
constexpr std::string_view toolchains =
    ".asdf .bun/bin .cache/ms-playwright .cargo/bin .deno/bin .dotnet .fnm .ghcup .linuxbrew "
    ".local/bin .local/lib "
    ".local/pipx .local/share/claude .local/share/cursor-agent .local/share/fnm .local/share/mise "
    ".local/share/pipx .local/share/pnpm/global "
    ".local/share/uv/python .local/share/uv/tools .nix-profile .npm-global .nvm .opam .pyenv "
    ".rbenv .rustup .sdkman .terminfo "
    ".tool-versions .volta .agents/skills .config/git/attributes "
    "anaconda3 miniconda3 miniforge3";

/// A package in the user's own cache would be run outside, so each project has its own.
constexpr std::string_view caches =
    ".bun/install/cache .cache .cargo/git .cargo/registry .gradle .local/share/pnpm/store "
    ".m2/repository .npm .nuget/packages .yarn/berry go/pkg";

constexpr std::string_view copied_settings =
    ".cargo/config.toml .condarc .config/go/env .config/mise/config.toml .config/pip/pip.conf "
    ".config/uv/uv.toml "
    ".editorconfig .inputrc .npmrc .pip/pip.conf .yarnrc";

/// These variables move a folder or file that the sandbox has in its usual place.
constexpr std::string_view relocating_variables =
    "TMPDIR XDG_CACHE_HOME XDG_CONFIG_HOME XDG_STATE_HOME GH_CONFIG_DIR GNUPGHOME CARGO_HOME "
    "GOCACHE GOMODCACHE GRADLE_USER_HOME npm_config_cache ZDOTDIR";

void show_programs_in(const Path& folder, Layout& layout) {
  const Path real = resolved(folder);
  if (folder.is_relative() || is_below(layout.home, real) || real == "/tmp" ||
      layout.view.is_writable(real))
    return;
  layout.view.show(folder, Access::read_only);
  // npm links each program into `.bin`, or into `bin` beside `lib`.
  if (real.filename() == ".bin") layout.view.show(real.parent_path(), Access::read_only);
  if (real.filename() != "bin") return;
  for (const std::string_view sibling : {"lib", "lib64", "libexec", "pyvenv.cfg"})
    layout.view.show(real.parent_path() / sibling, Access::read_only);
}

void show_program(const std::string& name, Layout& layout) {
  const Path found = contains(name, '/') ? layout.project.directory / name
                                         : find_program(name, layout.environment).value_or("");
  if (found.empty() || layout.view.is_writable(found.lexically_normal())) return;
  layout.view.show(found, Access::read_only);
  const std::string real = resolved(found);
  constexpr std::string_view packages = "/node_modules";
  if (const std::size_t at = real.find(packages);
      at != std::string::npos && !layout.view.shows(Path(real).parent_path()))
    layout.view.show(real.substr(0, at + packages.size()), Access::read_only);
}

/// A line goes whole, since a placeholder for a password would only get a request refused.
Result<> copy_settings(const Path& file, Layout& layout) {
  const Result<std::string> text = read_file(file, 1_MiB);
  if (!text) return {};
  std::string kept;
  for (const std::string_view line : split(*text, '\n')) {
    if (layout.secrets.mask_secrets(line) == line && without_login(line) == line)
      kept.append(line).append("\n");
  }
  return layout.write(file, kept);
}

}  // namespace

void filter_variables(Layout& layout, const Environment& user) {
  for (std::string_view value : user.entries()) {
    const std::string_view name = take_until(value, '=');
    if (is_among(name, relocating_variables) || name.starts_with("GIT_CONFIG")) continue;
    if (layout.secrets.withholds(name, value)) {
      layout.withheld_variables.emplace_back(name);
    } else {
      layout.environment.set(name, value);
    }
  }
  layout.environment.set("HOME", layout.home.native());
  // Claude Code lets root turn off its prompts only with this variable.
  layout.environment.set("IS_SANDBOX", "1");
}

Result<> make_home(Layout& layout, const std::string& program) {
  const Path& home = layout.home;
  TRY(layout.view.add_temporary(home));
  if (home != layout.runtime.folders.home)
    layout.view.show_at(layout.runtime.folders.home, layout.view.backing_of(home),
                        Access::writable);
  for (const std::string_view name : split(caches, ' ')) TRY(layout.add_lasting(home / name));
  for (const std::string_view name : split(toolchains, ' '))
    layout.view.show(home / name, Access::read_only);
  for (const std::string_view name : split(copied_settings, ' '))
    TRY(copy_settings(home / name, layout));
  const std::string_view path = layout.environment.first_of({"PATH"});
  for (const std::string_view folder : split(path, ':')) show_programs_in(folder, layout);
  show_program(program, layout);
  for (const std::string_view name : {"bin", ".local/bin"})
    TRY(mask_tokens_in(home / name, layout.view, layout.secrets, 1));
  layout.view.show(layout.runtime.folders.data, Access::read_only);
  // A login shell resets PATH, and the user's own start-up files may hold secrets.
  const std::string profile = fmt::format("export PATH={}\n", shell_quote(path));
  for (const std::string_view name : {".profile", ".zprofile"})
    TRY(layout.write(home / name, profile));
  return layout.write(home / ".zshrc", "");
}

Result<> configure_git(Layout& layout, const git::ConfigListing& user, const git::Config& extra) {
  git::Config given(user.entries.begin(),
                    user.entries.begin() + static_cast<std::ptrdiff_t>(user.global_count));
  const Environment& variables = layout.runtime.environment;
  for (int index = 0; index < parse_integer(variables.first_of({"GIT_CONFIG_COUNT"})).value_or(0);
       ++index) {
    const std::string_view key = variables.first_of({fmt::format("GIT_CONFIG_KEY_{}", index)});
    if (!contains(key, '.')) break;
    given.push_back({git::canonical_key(key),
                     std::string(variables.first_of({fmt::format("GIT_CONFIG_VALUE_{}", index)}))});
  }
  // The listing has the included files' entries already.
  std::erase_if(given,
                [](const git::ConfigEntry& entry) { return entry.key.starts_with("include"); });
  git::Config config = settings_for_sandbox(given, layout.runtime.redactor);
  for (const auto& [key, value] : config) {
    const bool names_file = is_among(key,
                                     "commit.template core.attributesfile "
                                     "core.hookspath gpg.ssh.allowedsignersfile init.templatedir");
    if (names_file && (value.starts_with('/') || value.starts_with("~/")))
      layout.view.show(layout.runtime.folders.resolve(value), Access::read_only);
  }
  const std::string_view named = git::last_value(config, "core.excludesfile");
  const Path users = named.empty() ? layout.runtime.folders.config.parent_path() / "git/ignore"
                                   : layout.runtime.folders.resolve(named);
  TRY(layout.write(layout.home / ".config/git/ignore",
                   read_file(users, 1_MiB).value_or("") + layout.ignored));
  config.push_back({"core.excludesFile", "~/.config/git/ignore"});
  // The refs are shared at once, but a file that packs them would reach the outside a moment later.
  config.push_back({"gc.packRefs", "false"});
  std::ranges::copy(extra, std::back_inserter(config));
  return layout.write(layout.home / ".gitconfig", git::format_config(config));
}

}  // namespace hubward::sandbox
