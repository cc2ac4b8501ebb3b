#include "frontends/setup/gh_download/install.hpp"

#include <cstdio>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/encoding.hpp"
#include "base/random.hpp"
#include "frontends/setup/gh_download/archive.hpp"

namespace hubward::gh_download {
namespace {

Result<> write_program(const Path& path, std::string_view content) {
  const Descriptor file = TRY(open_file(path, O_WRONLY | O_CREAT | O_EXCL));
  TRY(write_all(file.get(), content, path.native()));
  if (fchmod(file.get(), S_IRWXU) != 0 || fsync(file.get()) != 0) {
    return fail_with_errno("write", path.native());
  }
  return {};
}

/// Unlike with `replace_file`, the file is executable, closed and on disk before it is renamed.
Result<> replace_program(const Path& path, std::string_view content) {
  TRY(create_folders(path.parent_path()));
  const Path temp_file = fmt::format("{}.{}", path.native(), random_hex<4>());
  Result<> done = write_program(temp_file, content);
  if (done && std::rename(temp_file.c_str(), path.c_str()) != 0) {
    done = fail_with_errno("replace", path.native());
  }
  if (!done) unlink(temp_file.c_str());
  return done;
}

}  // namespace

Result<> install(const ReleaseMirror& mirror, const Release& release, const Path& target,
                 const Deadline& deadline, const Notify& progress) {
  const auto download = [&](std::string_view file) {
    return mirror.download(release.version, file, deadline, progress);
  };
  const std::string checksums = TRY(download(release.checksum_file()));
  const std::string expected = TRY(checksum_of(release.archive(), checksums));
  const std::string bytes = TRY(download(release.archive()));
  if (const std::string actual = sha256_hex(bytes); actual != expected) {
    return fail(ErrorKind::refused,
                fmt::format("{} has the SHA-256 {}, but the checksum file says {}",
                            release.archive(), actual, expected),
                "Try again. If it still differs, do not trust this source.");
  }
  const std::string program = TRY(extract_file(bytes, release.program()));
  TRY(deadline.check());
  return replace_program(target, program);
}

}  // namespace hubward::gh_download
