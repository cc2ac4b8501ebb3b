#include "credentials/app.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include "base/tokens.hpp"
#include "base/trusted_files.hpp"
#include "credentials/app_key.hpp"
#include "credentials/token_scope.hpp"
#include "enforce/enforcer.hpp"
#include "store/audit/time.hpp"

namespace hubward::credentials {
namespace {

using WallClock = std::chrono::system_clock;

/// A token is renewed early, so that it outlasts whatever it is handed to, such as a clone.
constexpr std::chrono::minutes renewal_margin{5};

class App final : public Source {
 public:
  explicit App(const SourceContext& context) : context_(context) {}

  Result<Credential> get(Access /*access*/, const Deadline& deadline) override {
    const auto lock = TRY(lock_within(mutex_, deadline));
    const Secret key = TRY(read_key());
    const bool read_only =
        context_.settings.read_only || TRY(choose_write_credential(context_)).kind != Kind::none;
    const bool is_current =
        !token_.empty() && key.reveal() == key_.reveal() && read_only == read_only_;
    if (!is_current || WallClock::now() >= expiry_ - renewal_margin) {
      const Result<> renewed = renew(key, read_only, deadline);
      if (!is_current || WallClock::now() >= expiry_) TRY(renewed);
    }
    return validated({token_, "of the App's installation",
                      "Have the user check that the installation is not suspended."});
  }

  void forget(const Credential& refused) override {
    const std::scoped_lock lock(mutex_);
    if (refused.token.reveal() == token_.reveal()) token_ = {};
  }

 private:
  Result<Secret> read_key() const {
    const std::string& file = context_.settings.app_private_key_path;
    if (file.empty()) return Secret(token_in(context_.environment, app_key_variable));
    return Secret(TRY(read_trusted_file(context_.folders.resolve(file), 64_KiB, geteuid())));
  }

  Result<> renew(const Secret& key, bool read_only, const Deadline& deadline) {
    const Secret signature = TRY(sign_as_app(context_.settings.app_id, key, WallClock::now()));
    context_.redactor.add(signature);
    github::FixedCredential credential(
        {signature, "that the App signs", "Have the user check its id, its key and the clock."});
    github::Client client(context_.http, context_.host, credential);
    const Notify progress = ignore_progress;
    const TokenScope scope{enforce::repo_filter_of(context_.settings), read_only};
    const Result<Json> minted = mint_token(
        context_, github::Api(client, deadline, progress, Access::write), scope, deadline);
    if (!minted) return fail(as_app_error(minted.error()));

    const auto expiry = store::parse_iso_time(string_at(*minted, "expires_at"));
    if (!expiry || string_at(*minted, "token").empty()) {
      return fail(ErrorKind::failed, "GitHub's reply holds no token for the App");
    }
    token_ = Secret(std::string(string_at(*minted, "token")));
    expiry_ = *expiry;
    key_ = key;
    read_only_ = read_only;
    return {};
  }

  /// Drops the HTTP status, which a tool would take for the answer to its own request.
  [[nodiscard]] Error as_app_error(Error error) const {
    if (error.interrupted()) return error;
    if (error.status == 404) {
      error.next_step = fmt::format("Have the user check that {} is an installation of this App.",
                                    context_.settings.app_installation_id);
    }
    return {ErrorKind::refused, "the GitHub App got no token: " + error.cause, error.next_step, 0,
            error.server_message};
  }

  const SourceContext& context_;
  std::timed_mutex mutex_;
  Secret token_;
  WallClock::time_point expiry_;
  /// The token was made from this key, and for this kind of access.
  Secret key_;
  bool read_only_ = false;
};

}  // namespace

std::unique_ptr<Source> app_source(const SourceContext& context) {
  return std::make_unique<App>(context);
}

}  // namespace hubward::credentials
