// The gateway opens TLS with certificates of this authority. It has critical name constraints, so a
// client that trusts it still refuses a certificate for any other host.
#pragma once

#include <span>
#include <string>

#include "base/secret.hpp"
#include "protocols/net/tls.hpp"

namespace hubward::net {

struct CertificateAuthority {
  /// Makes a new key and certificate. Each host is a name or an IP address.
  static Result<CertificateAuthority> create(std::span<const std::string> hosts,
                                             std::chrono::days lifetime);

  /// Reads a certificate and its key from one text.
  static Result<CertificateAuthority> parse(const Secret& pem);

  /// Makes a server's context, with a new certificate for all of `hosts`.
  [[nodiscard]] Result<TlsContext> server_context(std::span<const std::string> hosts) const;

  /// Both are in PEM.
  std::string certificate;
  Secret key;
};

}  // namespace hubward::net
