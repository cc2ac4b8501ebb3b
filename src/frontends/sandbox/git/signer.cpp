#include "frontends/sandbox/git/signer.hpp"

#include <algorithm>

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include "base/process.hpp"
#include "base/session_paths.hpp"
#include "base/text.hpp"
#include "protocols/git/scratch_folder.hpp"

namespace hubward::sandbox {
namespace {

constexpr std::size_t max_object_bytes = 16_MiB;
/// The user may have to touch a key or type a passphrase.
constexpr std::chrono::minutes signing_timeout{3};

std::string setting(const git::Config& config, std::initializer_list<std::string_view> keys,
                    std::string_view fallback) {
  for (const std::string_view key : keys) {
    if (const std::string_view value = git::last_value(config, key); !value.empty())
      return std::string(value);
  }
  return std::string(fallback);
}

std::string with_home(const std::string& path, const config::Folders& folders) {
  return path.starts_with("~/") ? folders.resolve(path).native() : path;
}

Result<ProcessResult> sign_with_ssh(std::string_view object, const git::Config& user,
                                    const config::Runtime& runtime) {
  std::string_view key = git::last_value(user, "user.signingkey");
  if (key.empty())
    return fail(ErrorKind::usage,
                "signing with SSH in the sandbox needs user.signingKey in git's settings");
  const auto folder = TRY(git::ScratchFolder::create_in(runtime.folders.cache / "sandbox/signing"));
  const Path file = folder->path() / "object";
  TRY(overwrite_file(file, object));
  Command command{
      .argv = {with_home(setting(user, {"gpg.ssh.program"}, "ssh-keygen"), runtime.folders), "-Y",
               "sign", "-n", "git", "-f"},
      .environment = runtime.environment};
  if (consume_prefix(key, "key::") || key.starts_with("ssh-")) {
    TRY(overwrite_file(folder->path() / "key", key));
    command.argv.insert(command.argv.end(), {folder->path() / "key", "-U", file});
  } else {
    command.argv.insert(command.argv.end(), {runtime.folders.resolve(key), file});
  }
  ProcessResult result = TRY(run(command, Deadline(signing_timeout)));
  if (result.exit_code != 0) return result;
  std::string signature = TRY(read_file(file.native() + ".sig", 1_MiB));
  return ProcessResult{.output = std::move(signature)};
}

Result<ProcessResult> sign_with_gpg(std::string object, const git::Config& user,
                                    const config::Runtime& runtime) {
  const std::string program = git::last_value(user, "gpg.format") == "x509"
                                  ? setting(user, {"gpg.x509.program"}, "gpgsm")
                                  : setting(user, {"gpg.openpgp.program", "gpg.program"}, "gpg");
  const std::string key = setting(user, {"user.signingkey", "committer.email", "user.email"},
                                  runtime.environment.first_of({"GIT_COMMITTER_EMAIL"}));
  return run({.argv = {with_home(program, runtime.folders), "--status-fd=2", "-bsau", key},
              .environment = runtime.environment,
              .input = std::move(object)},
             Deadline(signing_timeout));
}

}  // namespace

git::Config signer_settings() {
  const std::string program = Path(sandbox_session_folder) / signer_name;
  return {{"gpg.program", program}, {"gpg.ssh.program", program}, {"gpg.x509.program", program}};
}

bool is_commit_or_tag(std::string_view text) {
  const auto take_field = [&](std::string_view name) {
    return text.starts_with(name) && !take_until(text, '\n').empty();
  };
  const auto take_id = [&](std::string_view name) {
    if (!consume_prefix(text, name)) return false;
    const std::string_view id = take_until(text, '\n');
    return (id.size() == 40 || id.size() == 64) &&
           id.find_first_not_of("0123456789abcdef") == std::string_view::npos;
  };
  if (text.starts_with("object "))
    return take_id("object ") && take_field("type ") && take_field("tag ") && take_field("tagger ");
  if (!take_id("tree ")) return false;
  while (text.starts_with("parent ")) {
    if (!take_id("parent ")) return false;
  }
  return take_field("author ") && take_field("committer ");
}

Result<int> run_signer_client(std::vector<std::string> argv, const Environment& environment) {
  const auto has = [&](std::string_view word) { return std::ranges::count(argv, word) > 0; };
  const bool is_ssh = has("-Y");
  if (!has(is_ssh ? "sign" : "-bsau")) {
    argv.front() = is_ssh ? "ssh-keygen" : "gpg";
    return exec_program(TRY(find_program(argv.front(), environment)), argv, environment);
  }
  // ssh-keygen is given a file, and writes the signature beside it.
  const Descriptor input =
      is_ssh ? TRY(open_file(argv.back(), O_RDONLY)) : Descriptor(dup(STDIN_FILENO));
  const Descriptor output = is_ssh
                                ? TRY(open_file(argv.back() + ".sig", O_WRONLY | O_CREAT | O_TRUNC))
                                : Descriptor(dup(STDOUT_FILENO));
  return forwarding::forward(Path(sandbox_session_folder) / outside_socket,
                             {{std::string(signer_name)}},
                             {input.get(), output.get(), STDERR_FILENO});
}

Result<int> sign_for_sandbox(const forwarding::ReceivedCommand& command, const git::Config& user,
                             const config::Runtime& runtime) {
  const auto [input, output, errors] = command.streams();
  std::string object = TRY(read_all(input, max_object_bytes, "the text to sign"));
  if (!is_commit_or_tag(object))
    return fail(ErrorKind::refused, "only commits and tags are signed for the sandbox");
  const ProcessResult result = TRY(git::last_value(user, "gpg.format") == "ssh"
                                       ? sign_with_ssh(object, user, runtime)
                                       : sign_with_gpg(std::move(object), user, runtime));
  TRY(write_all(output, result.output, "the signature"));
  // git looks for a status line that follows a line break.
  TRY(write_all(errors, '\n' + result.stderr_text + '\n', "the status"));
  return result.exit_code;
}

}  // namespace hubward::sandbox
