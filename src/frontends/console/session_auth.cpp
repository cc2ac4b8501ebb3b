#include "frontends/console/session_auth.hpp"

#include "base/encoding.hpp"
#include "base/random.hpp"

namespace hubward::console {

Secret SessionAuth::new_link_secret(SteadyClock::time_point now) {
  Secret secret(random_hex<16>());
  const std::scoped_lock lock(mutex_);
  link_digest_ = sha256_hex(secret.reveal());
  expiry_ = now + link_lifetime;
  is_used_ = false;
  return secret;
}

Result<Secret> SessionAuth::redeem(std::string_view secret, SteadyClock::time_point now) {
  const std::scoped_lock lock(mutex_);
  if (sha256_hex(secret) != link_digest_) {
    return fail(ErrorKind::refused, "this is not the console's newest link");
  }
  if (is_used_) {
    return fail(ErrorKind::refused, "this link has been used already",
                "If that was not you, open a new one now: it locks out whoever it was.");
  }
  if (now >= expiry_) return fail(ErrorKind::refused, "this link has expired");
  is_used_ = true;
  Secret key(random_hex<32>());
  key_digest_ = sha256_hex(key.reveal());
  return key;
}

bool SessionAuth::is_valid_key(std::string_view key) const {
  const std::scoped_lock lock(mutex_);
  return sha256_hex(key) == key_digest_;
}

}  // namespace hubward::console
