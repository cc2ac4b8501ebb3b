#include "frontends/gateway/credential_filter.hpp"

#include <algorithm>
#include <array>

#include "base/byte_search.hpp"
#include "base/redactor.hpp"

namespace hubward::gateway {
namespace {

constexpr auto credential_keys = std::to_array<std::string_view>(
    {"temp_clone_token", "temp_download_token", "token", "access_token", "refresh_token", "secret",
     "client_secret", "webhook_secret", "pem", "encoded_jit_config"});
constexpr std::size_t max_key_bytes = 32;

/// Passes the last two letters of a key, before a quote.
ByteVector may_end_key(const char* bytes) {
  const ByteVector first = load_bytes(bytes);
  const ByteVector second = load_bytes(bytes + 1);
  return std::bit_cast<ByteVector>(
      (load_bytes(bytes + 2) == '"') &
      (((first == 'e') & ((second == 'n') | (second == 't') | (second == 'm'))) |
       ((first == 'i') & (second == 'g'))));
}

static_assert(std::ranges::all_of(credential_keys, [](std::string_view key) {
  return key.size() + 3 <= max_key_bytes &&
         (key.ends_with("en") || key.ends_with("et") || key.ends_with("em") || key.ends_with("ig"));
}));

bool ends_in_credential_key(std::string_view text) {
  return consume_suffix(text, "\"") &&
         std::ranges::any_of(credential_keys, [text](std::string_view key) {
           std::string_view before = text;
           return consume_suffix(before, key) && before.ends_with('"') && !before.ends_with("\\\"");
         });
}

}  // namespace

std::string_view CredentialFilter::filter(std::string_view piece) {
  done_ = std::min(text_.size(), max_key_bytes);
  text_.erase(0, text_.size() - done_).append(piece);
  output_.clear();
  read_member();
  const std::string_view text = text_;
  for_each_filtered(text, 2, may_end_key, [&](std::size_t at) {
    const std::size_t end = at + 3;
    if (end <= done_ || end > text.size() || !ends_in_credential_key(text.substr(0, end))) return;
    copy_up_to(end);
    position_ = Position::after_key;
    read_member();
  });
  copy_up_to(text.size());
  return output_;
}

void CredentialFilter::copy_up_to(std::size_t end) {
  output_.append(text_, done_, end - done_);
  done_ = end;
}

void CredentialFilter::read_member() {
  while (position_ != Position::elsewhere && done_ < text_.size()) {
    const char c = text_[done_];
    if (position_ == Position::in_value) {
      read_value(c);
      ++done_;
      continue;
    }
    if (position_ == Position::after_key && c == ':') {
      position_ = Position::after_colon;
    } else if (position_ == Position::after_colon && c == '"') {
      position_ = Position::in_value;
      is_value_empty_ = true;
    } else if (!is_space(c)) {
      position_ = Position::elsewhere;
    }
    copy_up_to(done_ + 1);
  }
}

void CredentialFilter::read_value(char c) {
  if (c == '"' && !is_escaped_) {
    if (!is_value_empty_) output_.append(Redactor::marker).append("credential]");
    output_ += c;
    position_ = Position::elsewhere;
  }
  is_value_empty_ = false;
  is_escaped_ = c == '\\' && !is_escaped_;
}

}  // namespace hubward::gateway
