#include "frontends/sandbox/system_files.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include "base/text.hpp"

namespace hubward::sandbox {
namespace {

constexpr std::string_view system_folders =
    "/usr /bin /sbin /lib /lib32 /lib64 /libx32 /etc /opt /sys /snap /nix/store "
    "/nix/var/nix/profiles /gnu/store "
    "/run/current-system /home/linuxbrew/.linuxbrew /var/lib/dpkg /var/lib/ca-certificates "
    "/var/cache/fontconfig";

/// Settings and the user's own scripts are small and few, and the start has to be quick.
constexpr std::size_t max_masked_bytes = 64_KiB;
constexpr std::size_t max_masked_files = 100;

/// A user who is root, or in a privileged group, could read /etc/shadow and private keys.
void hide_restricted(View& view, const Path& folder, int depth) {
  std::error_code ignored;
  for (const std::filesystem::directory_entry& entry :
       std::filesystem::directory_iterator(folder, ignored)) {
    struct stat status{};
    if (entry.is_symlink(ignored) || lstat(entry.path().c_str(), &status) != 0) continue;
    if ((status.st_mode & S_IROTH) == 0) {
      if ((status.st_size > 0 || S_ISDIR(status.st_mode)) &&
          access(entry.path().c_str(), R_OK) == 0)
        view.hide(entry.path());
    } else if (S_ISDIR(status.st_mode) && depth > 0) {
      hide_restricted(view, entry.path(), depth - 1);
    }
  }
}

/// A read-only mount does not keep a program from connecting to a socket.
void hide_sockets(View& view) {
  const std::string table = read_file("/proc/net/unix", 64_MiB).value_or("");
  for (const std::string_view line : split(table, '\n')) {
    const std::size_t start = line.find(" /");
    if (start != std::string_view::npos && contains(line, " 01 "))
      view.hide(line.substr(start + 1));
  }
}

}  // namespace

Result<> mask_tokens_in(const Path& path, View& view, SecretFilter& secrets, int depth) {
  const Path real = resolved(path);
  if (!view.shows(real) || view.is_writable(real)) return {};
  if (const Result<std::string> text = read_file(real, max_masked_bytes)) {
    const std::string masked = secrets.mask_tokens(*text);
    return masked == *text ? Result<>() : view.replace(real, masked);
  }
  const Result<std::vector<std::string>> names =
      depth > 0 ? list_folder(real) : std::vector<std::string>();
  if (!names || names->size() > max_masked_files) return {};
  for (const std::string& name : *names) TRY(mask_tokens_in(real / name, view, secrets, depth - 1));
  return {};
}

Result<> show_system(View& view, SecretFilter& secrets) {
  for (const std::string_view folder : split(system_folders, ' '))
    view.show(folder, Access::read_only);
  for (const std::string_view folder : {"/tmp", "/var/tmp"}) TRY(view.add_temporary(folder));
  hide_restricted(view, "/etc", 3);
  // The sandbox's own git settings have the harmless part of this file.
  if (is_present("/etc/gitconfig")) TRY(view.replace(resolved("/etc/gitconfig"), ""));
  for (const std::string_view file :
       {"/etc/environment", "/etc/profile", "/etc/profile.d", "/etc/bash.bashrc", "/etc/npmrc"})
    TRY(mask_tokens_in(file, view, secrets, 1));
  return {};
}

void hide_credentials(View& view, const config::Runtime& runtime) {
  const config::Folders& folders = runtime.folders;
  // The sandbox could fill a folder that does not exist yet.
  for (const Path& folder : {folders.config, folders.state, folders.cache, folders.data}) {
    if (view.is_writable(resolved(folder))) std::ignore = create_folders(folder);
  }
  view.protect(folders.data);
  for (const Path& path : {folders.config, folders.state, folders.cache, folders.system,
                           folders.config.parent_path() / "gh"})
    view.hide(path);
  for (const std::string_view name : split(".ssh .gnupg .netrc .git-credentials .docker .aws "
                                           ".cargo/credentials.toml .local/share/keyrings",
                                           ' '))
    view.hide(folders.home / name);
  const auto hide_named = [&](std::string_view path) {
    if (!path.empty()) view.hide(folders.resolve(path));
  };
  hide_named(runtime.settings.secrets_file);
  hide_named(runtime.settings.app_private_key_path);
  for (const std::string_view variable : {"GH_CONFIG_DIR", "GNUPGHOME", "NETRC", "XDG_RUNTIME_DIR"})
    hide_named(runtime.environment.first_of({variable}));
  hide_sockets(view);
}

}  // namespace hubward::sandbox
