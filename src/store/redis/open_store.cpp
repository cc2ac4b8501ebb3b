#include "store/redis/open_store.hpp"

#include "base/text.hpp"
#include "store/redis/store.hpp"

namespace hubward::store {

bool has_shared_store(const config::Settings& settings) {
  return !equal_ignoring_case(settings.state_url, "sqlite");
}

Result<std::unique_ptr<Store>> open_store(const config::Settings& settings,
                                          const config::Folders& folders, Redactor& redactor) {
  if (!has_shared_store(settings)) return sqlite_store(folders.state_file());
  redis::Address address = TRY(redis::Address::parse(settings.state_url));
  if (!address.password.empty()) redactor.add(Secret(settings.state_url));
  return redis::shared_store(std::move(address));
}

Result<> check_store(const config::Settings& settings, const Notify& warn) {
  if (!has_shared_store(settings)) return {};
  return redis::check_server(TRY(redis::Address::parse(settings.state_url)), warn);
}

}  // namespace hubward::store
