#include "frontends/gateway/spool.hpp"

#include <algorithm>

#include <fcntl.h>
#include <fmt/format.h>

#include "base/encoding.hpp"
#include "base/random.hpp"
#include "enforce/derived_actions.hpp"

namespace hubward::gateway {

Result<Spool> Spool::receive(Call& call) {
  const http::BodySource body = TRY(call.incoming.open_body(max_upload_bytes));
  Spool spool;
  spool.folder_ = TRY(git::ScratchFolder::create_in(call.state.scratch_folder()));
  const Descriptor file = TRY(open_file(spool.file(), O_WRONLY | O_CREAT));
  StreamScanner scanner(call.state.runtime.redactor);
  for (std::string_view piece; !(piece = TRY(body())).empty();) {
    spool.size += piece.size();
    if (spool.size > max_upload_bytes) return http::too_large("an upload", max_upload_bytes);
    scanner.add(piece);
    TRY(write_all(file.get(), piece, spool.file().native()));
  }
  spool.secrets_ = scanner.finish();
  return spool;
}

policy::Actions Spool::secret_actions(const std::string& repository) const {
  if (secrets_.empty()) return {};
  const FoundSecret& worst = *std::ranges::max_element(secrets_, {}, &FoundSecret::is_certain);
  const SecretMatch match{.kind = worst.kind, .is_certain = worst.is_certain};
  return {{.effect = enforce::effect_of(match),
           .repository = repository,
           .means = policy::Means::api,
           .summary = fmt::format("has {} in line {} of the file", enforce::describe_finding(match),
                                  worst.line)}};
}

std::string Spool::digest() const {
  const Result<Descriptor> opened = open_file(file(), O_RDONLY);
  std::string hash;
  for (std::string block;; block.clear()) {
    if (!opened || !read_some(opened->get(), block, "")) return random_hex<16>();
    if (block.empty()) return hash;
    hash = sha256_hex(hash, block);
  }
}

}  // namespace hubward::gateway
