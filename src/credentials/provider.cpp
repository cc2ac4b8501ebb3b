#include "credentials/provider.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/config/secrets_file.hpp"
#include "base/tokens.hpp"
#include "credentials/app.hpp"
#include "credentials/command.hpp"
#include "credentials/gh_login.hpp"

namespace hubward::credentials {
namespace {

Result<Credential> credential_in_file(const CredentialSpec& file) {
  const std::optional<config::NamedSecret> found = TRY(config::read_secret(file.name, file.keys));
  if (!found) {
    return fail(ErrorKind::usage, fmt::format("{} holds no token", file.name),
                fmt::format("Add the line {}=TOKEN.", file.keys.front()));
  }
  return checked(
      {found->value, fmt::format("under {} in {}", found->key, file.name), "Replace it."});
}

}  // namespace

CredentialProvider::CredentialProvider(const SourceContext& context, std::string scopes)
    : context_(context), login_(context_, std::move(scopes)) {
  context_.redactor.learn(Secret(context_.settings.oauth_client_secret));
}

Result<Credential> CredentialProvider::get(Access access, const Deadline& deadline) {
  const Result<CredentialSpec> choice = choice_for(access);
  Result<Credential> credential = choice ? fetch(*choice, access, deadline) : fail(choice.error());
  if (credential) {
    context_.redactor.learn(credential->token);
  } else if (!credential.error().interrupted()) {
    // A tool would take `not_found` for GitHub's answer, and `uncertain` for its own write.
    credential.error().fault = ErrorKind::refused;
  }
  return credential;
}

void CredentialProvider::forget(const Credential& refused) {
  for (const Access access : {Access::read, Access::write}) {
    if (Source* source = source_for(choice_for(access).value_or(CredentialSpec())))
      source->forget(refused);
  }
}

void CredentialProvider::begin_operation() {
  for (const auto chooser : {choose, choose_for_writes}) {
    const CredentialSpec choice = chooser(context_).value_or(CredentialSpec());
    if (choice.kind != Kind::file) continue;
    context_.redactor.learn(credential_in_file(choice).value_or(Credential()).token);
  }
  const std::scoped_lock lock(mutex_);
  for (const auto& [choice, source] : sources_) source->begin_operation();
}

Result<CredentialSpec> CredentialProvider::choice_for(Access access) const {
  CredentialSpec choice =
      access == Access::write ? TRY(choose_for_writes(context_)) : CredentialSpec();
  return choice.kind != Kind::none ? std::move(choice) : choose(context_);
}

Login* CredentialProvider::login() {
  const bool is_wanted = !context_.settings.oauth_client_id.empty() &&
                         choose(context_).value_or(CredentialSpec()).kind == Kind::oauth;
  return is_wanted ? &login_ : nullptr;
}

Source* CredentialProvider::source_for(const CredentialSpec& choice) {
  if (choice.kind == Kind::oauth) return &login_;
  const std::scoped_lock lock(mutex_);
  for (const auto& [known, source] : sources_) {
    if (known == choice) return source.get();
  }
  std::unique_ptr<Source> source;
  if (choice.kind == Kind::command) source = command_source(context_, choice.name);
  if (choice.kind == Kind::gh_login) source = gh_login_source(context_);
  if (choice.kind == Kind::app) source = app_source(context_);
  return source ? sources_.emplace_back(choice, std::move(source)).second.get() : nullptr;
}

Result<Credential> CredentialProvider::fetch(const CredentialSpec& choice, Access access,
                                             const Deadline& deadline) {
  if (choice.kind == Kind::variable) {
    return checked(
        {Secret(token_in(context_.environment, choice.name)), "in " + choice.name, "Replace it."});
  }
  if (choice.kind == Kind::file) return credential_in_file(choice);
  if (Source* source = source_for(choice)) return source->get(access, deadline);
  return Credential{.remedy = fmt::format("Tell the user: {}", how_to_give_one)};
}

}  // namespace hubward::credentials
