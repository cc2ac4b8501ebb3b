#include "protocols/git/upload_pack.hpp"

#include <fcntl.h>
#include <fmt/format.h>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "base/word_list.hpp"
#include "protocols/git/refs.hpp"

namespace hubward::git {
namespace {

Result<PacketReader> send_command(const UploadPack& server, std::string_view command,
                                  const Strings& arguments) {
  std::string request = packet(fmt::format("command={}\n", command)).append(delimiter_packet);
  for (const std::string& argument : arguments) request += packet(argument + '\n');
  return PacketReader(TRY(server(request.append(flush_packet))));
}

/// Returns the next payload, or nothing at the flush that ends the reply.
Result<std::optional<std::string_view>> next_payload(PacketReader& reply) {
  const Packet next = TRY(reply.expect());
  std::string_view payload = next.payload;
  if (consume_prefix(payload, "ERR ") || consume_prefix(payload, "\x03")) {
    return fail(ErrorKind::failed, "GitHub answered: " + abridged(trim(payload), 200));
  }
  if (!next.is_flush()) return payload;
  // Reading to the end lets the connection be used again.
  TRY(reply.next());
  return std::nullopt;
}

Strings arguments_of(const FetchRequest& request) {
  Strings arguments = {"no-progress", "ofs-delta", "filter blob:none"};
  if (request.is_shallow) arguments.emplace_back("deepen 1");
  for (const std::string& id : request.wants) arguments.push_back("want " + id);
  for (const std::string& id : request.haves) arguments.push_back("have " + id);
  return arguments;
}

}  // namespace

Result<std::map<std::string, std::string>> list_remote_refs(const UploadPack& server) {
  PacketReader reply =
      TRY(send_command(server, "ls-refs", {"ref-prefix refs/heads/", "ref-prefix refs/tags/"}));
  std::map<std::string, std::string> refs;
  while (std::optional<std::string_view> line = TRY(next_payload(reply))) {
    const std::string_view id = take_until(*line, ' ');
    const std::string_view ref = trim(*line);
    if (!is_object_id(id)) return protocol_error("the server's list of refs is malformed");
    if (ref.starts_with(branch_prefix) || ref.starts_with(tag_prefix)) refs.emplace(ref, id);
  }
  return refs;
}

Result<bool> has_any_commit(const UploadPack& server, const Strings& commits,
                            const std::string& wanted) {
  if (commits.empty()) return false;
  PacketReader reply = TRY(send_command(
      server, "fetch", arguments_of({.wants = {wanted}, .haves = commits, .is_shallow = true})));
  while (const std::optional<std::string_view> line = TRY(next_payload(reply))) {
    if (!is_among(trim(*line), "acknowledgments NAK")) return true;
  }
  return false;
}

Result<> fetch_pack(const UploadPack& server, const FetchRequest& request, const Path& file) {
  Strings arguments = arguments_of(request);
  arguments.emplace_back("done");
  PacketReader reply = TRY(send_command(server, "fetch", arguments));

  const Descriptor pack = TRY(open_file(file, O_WRONLY | O_CREAT | O_TRUNC));
  bool is_in_pack = false;
  std::size_t size = 0;
  while (std::optional<std::string_view> payload = TRY(next_payload(reply))) {
    if (!is_in_pack) {
      is_in_pack = trim(*payload) == "packfile";
    } else if (consume_prefix(*payload, "\x01")) {
      size += payload->size();
      if (size > request.max_bytes) {
        return fail(ErrorKind::refused,
                    "checking it would mean fetching more than " + format_size(request.max_bytes));
      }
      TRY(write_all(pack.get(), *payload, file.native()));
    }
  }
  return is_in_pack ? Result<>() : protocol_error("the server sent no pack");
}

}  // namespace hubward::git
