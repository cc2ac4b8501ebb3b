#include "frontends/gateway/client.hpp"

#include <map>
#include <mutex>

#include "base/encoding.hpp"
#include "frontends/service/keys.hpp"

namespace hubward::gateway {
namespace {

constexpr std::size_t max_known_keys = 4096;

Failure unauthorized(std::string cause, std::string next_step) {
  return fail(Error{ErrorKind::refused, std::move(cause), std::move(next_step), 401});
}

class SingleClient final : public Clients {
 public:
  SingleClient(const Secret& secret, std::shared_ptr<Client> client)
      : hash_(sha256_hex(secret.reveal())), client_(std::move(client)) {}

  /// Hashes are compared, so the time that it takes reveals nothing.
  Result<std::shared_ptr<Client>> authenticate(std::string_view secret) override {
    if (sha256_hex(secret) == hash_) return client_;
    return unauthorized("this gateway serves only the programs of its own session",
                        "Leave HTTPS_PROXY as hubward has set it.");
  }
  [[nodiscard]] std::size_t count() const override { return 1; }

 private:
  std::string hash_;
  std::shared_ptr<Client> client_;
};

class KeyHolders final : public Clients {
 public:
  KeyHolders(store::Store& store, std::int64_t requests_per_minute)
      : keys_({store}), requests_per_minute_(requests_per_minute) {}

  /// The key is looked up for each request, so that a revocation applies at once on every replica.
  Result<std::shared_ptr<Client>> authenticate(std::string_view secret) override {
    const Result<std::optional<service::Key>> found = keys_.find(secret);
    if (!found) {
      return fail(Error{ErrorKind::failed,
                        "keys cannot be checked, so nothing was done: " + found.error().text(), "",
                        503});
    }
    const std::optional<service::Key>& key = *found;
    if (!key)
      return unauthorized("the key is missing or not valid",
                          "Use one from `hubward key add` as the token.");
    if (!key->tools.empty() || !key->toolsets.empty()) {
      return fail(ErrorKind::refused,
                  "this key is limited to some tools, so it cannot send requests of its own",
                  "Use a key without --tools and --toolsets.");
    }
    const std::scoped_lock lock(mutex_);
    if (clients_.size() >= max_known_keys) clients_.clear();
    std::shared_ptr<Client>& client = clients_[key->hash];
    if (!client) {
      client = std::make_shared<Client>();
      client->caller = key->caller();
      client->tenant = {.caller = key->caller(),
                        .repositories = key->repositories,
                        .is_read_only = key->read_only,
                        .repo_info = repo_info_.get()};
      client->rate_limiter.emplace(requests_per_minute_);
    }
    return client;
  }

  [[nodiscard]] std::size_t count() const override {
    const std::scoped_lock lock(mutex_);
    return clients_.size();
  }

 private:
  service::Keys keys_;
  std::int64_t requests_per_minute_;
  std::unique_ptr<store::Store> repo_info_ = store::memory_store(100'000);
  mutable std::mutex mutex_;
  std::map<std::string, std::shared_ptr<Client>> clients_;
};

}  // namespace

std::unique_ptr<Clients> single_client(const Secret& secret, std::shared_ptr<Client> client) {
  return std::make_unique<SingleClient>(secret, std::move(client));
}

std::unique_ptr<Clients> key_holders(store::Store& store, std::int64_t requests_per_minute) {
  return std::make_unique<KeyHolders>(store, requests_per_minute);
}

}  // namespace hubward::gateway
