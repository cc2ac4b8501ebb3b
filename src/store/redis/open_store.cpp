#include "store/redis/open_store.hpp"

#include "base/text.hpp"
#include "store/redis/store.hpp"

namespace hubward::store {

bool has_shared_store(const config::Settings& settings) {
  return !equal_ignoring_case(settings.state, "sqlite");
}

Result<std::unique_ptr<Store>> open_store(const config::Settings& settings,
                                          const config::Folders& folders, Redactor& redactor) {
  if (!has_shared_store(settings)) return sqlite_store(folders.state_file());
  redis::Address address = TRY(redis::Address::parse(settings.state));
  if (!address.password.empty()) redactor.learn(Secret(settings.state));
  return redis::shared_store(std::move(address));
}

Result<> examine_store(const config::Settings& settings, const Notify& warn) {
  if (!has_shared_store(settings)) return {};
  return redis::examine(TRY(redis::Address::parse(settings.state)), warn);
}

}  // namespace hubward::store
