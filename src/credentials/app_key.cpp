#include "credentials/app_key.hpp"

#include <algorithm>
#include <memory>

#include <openssl/evp.h>
#include <openssl/pem.h>

#include "base/encoding.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"

namespace hubward::credentials {
namespace {

template <typename Handle, auto release>
using OpenSsl = std::unique_ptr<Handle, std::integral_constant<decltype(release), release>>;

/// Otherwise OpenSSL would ask for a passphrase on the terminal.
int no_passphrase(char* /*buffer*/, int /*size*/, int /*encrypts*/, void* /*data*/) { return -1; }

/// Undoes what an environment variable or an editor may have done to the key's text.
std::string plain_pem(std::string_view pem) {
  const std::string text = replace_all(without_byte_order_mark(pem), "\\n", "\n");
  std::string plain;
  for (const std::string_view line : split(text, '\n')) {
    if (!trim(line).empty()) plain.append(trim(line)) += '\n';
  }
  return plain;
}

Result<std::string> rs256(const std::string& message, const std::string& pem) {
  const OpenSsl<BIO, BIO_free> input(BIO_new_mem_buf(pem.data(), static_cast<int>(pem.size())));
  const OpenSsl<EVP_PKEY, EVP_PKEY_free> key(
      PEM_read_bio_PrivateKey(input.get(), nullptr, no_passphrase, nullptr));
  if (key && EVP_PKEY_get_base_id(key.get()) == EVP_PKEY_RSA) {
    const OpenSsl<EVP_MD_CTX, EVP_MD_CTX_free> context(EVP_MD_CTX_new());
    auto size = static_cast<std::size_t>(EVP_PKEY_get_size(key.get()));
    std::vector<unsigned char> signature(size);
    if (EVP_DigestSignInit(context.get(), nullptr, EVP_sha256(), nullptr, key.get()) == 1 &&
        EVP_DigestSignUpdate(context.get(), message.data(), message.size()) == 1 &&
        EVP_DigestSignFinal(context.get(), signature.data(), &size) == 1) {
      return std::string(signature.begin(), signature.end());
    }
  }
  return fail(ErrorKind::usage,
              "the App's key is not an RSA private key in PEM, or has a passphrase",
              "Use the unchanged .pem file from the App's settings page.");
}

}  // namespace

std::string base64_url(std::string_view bytes) {
  std::string text = base64(bytes);
  std::ranges::replace(text, '+', '-');
  std::ranges::replace(text, '/', '_');
  std::erase(text, '=');
  return text;
}

Result<Secret> sign_as_app(std::string_view app_id, const Secret& pem,
                           std::chrono::system_clock::time_point now) {
  const auto in = [now](std::chrono::minutes offset) {
    return std::chrono::system_clock::to_time_t(now + offset);
  };
  // GitHub allows ten minutes, and its clock may differ from ours by one.
  const Json claims = {
      {"iat", in(std::chrono::minutes(-1))}, {"exp", in(std::chrono::minutes(9))}, {"iss", app_id}};
  const std::string message =
      base64_url(R"({"alg":"RS256","typ":"JWT"})") + '.' + base64_url(to_text(claims));
  return Secret(message + '.' + base64_url(TRY(rs256(message, plain_pem(pem.reveal())))));
}

}  // namespace hubward::credentials
