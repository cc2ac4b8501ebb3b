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
  return validated(
      {found->value, fmt::format("under {} in {}", found->key, file.name), "Replace it."});
}

}  // namespace

CredentialProvider::CredentialProvider(SourceContext context, std::string scopes)
    : context_(std::move(context)), login_(context_, std::move(scopes)) {
  context_.redactor.add(Secret(context_.settings.oauth_client_secret));
}

Result<Credential> CredentialProvider::get(Access access, const Deadline& deadline) {
  const Result<CredentialSpec> spec = spec_for(access);
  Result<Credential> credential = spec ? fetch(*spec, access, deadline) : fail(spec.error());
  if (credential) {
    context_.redactor.add(credential->token);
  } else if (!credential.error().interrupted()) {
    // A tool would take `not_found` for GitHub's answer, and `uncertain` for its own write.
    credential.error().kind = ErrorKind::refused;
  }
  return credential;
}

void CredentialProvider::forget(const Credential& refused) {
  for (const Access access : {Access::read, Access::write}) {
    if (Source* source = source_for(spec_for(access).value_or(CredentialSpec())))
      source->forget(refused);
  }
}

void CredentialProvider::begin_operation() {
  for (const auto chooser : {choose_credential, choose_write_credential}) {
    const CredentialSpec spec = chooser(context_).value_or(CredentialSpec());
    if (spec.kind != Kind::file) continue;
    context_.redactor.add(credential_in_file(spec).value_or(Credential()).token);
  }
  const std::scoped_lock lock(mutex_);
  for (const auto& [spec, source] : sources_) source->begin_operation();
}

Result<CredentialSpec> CredentialProvider::spec_for(Access access) const {
  CredentialSpec spec =
      access == Access::write ? TRY(choose_write_credential(context_)) : CredentialSpec();
  return spec.kind != Kind::none ? std::move(spec) : choose_credential(context_);
}

Login* CredentialProvider::login() {
  const bool is_wanted = !context_.settings.oauth_client_id.empty() &&
                         choose_credential(context_).value_or(CredentialSpec()).kind == Kind::oauth;
  return is_wanted ? &login_ : nullptr;
}

Source* CredentialProvider::source_for(const CredentialSpec& spec) {
  if (spec.kind == Kind::oauth) return &login_;
  const std::scoped_lock lock(mutex_);
  for (const auto& [known, source] : sources_) {
    if (known == spec) return source.get();
  }
  std::unique_ptr<Source> source;
  if (spec.kind == Kind::command) source = command_source(context_, spec.name);
  if (spec.kind == Kind::gh_login) source = gh_login_source(context_);
  if (spec.kind == Kind::app) source = app_source(context_);
  return source ? sources_.emplace_back(spec, std::move(source)).second.get() : nullptr;
}

Result<Credential> CredentialProvider::fetch(const CredentialSpec& spec, Access access,
                                             const Deadline& deadline) {
  if (spec.kind == Kind::variable) {
    return validated(
        {Secret(token_in(context_.environment, spec.name)), "in " + spec.name, "Replace it."});
  }
  if (spec.kind == Kind::file) return credential_in_file(spec);
  if (Source* source = source_for(spec)) return source->get(access, deadline);
  return Credential{.remedy = fmt::format("Tell the user: {}", credential_help)};
}

}  // namespace hubward::credentials
