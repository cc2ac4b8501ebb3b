// TLS runs over any stream, so a tunnel inside a TLS connection needs nothing special.
#pragma once

#include <memory>
#include <string>

#include "base/files.hpp"
#include "protocols/net/stream.hpp"

struct ssl_ctx_st;
struct ssl_st;

namespace hubward::net {

using TlsContext = std::shared_ptr<ssl_ctx_st>;

/// Makes a context that verifies servers. With no `ca_file` it trusts the system's roots, which
/// SSL_CERT_FILE and SSL_CERT_DIR can name.
Result<TlsContext> client_context(const Path& ca_file = {});

/// Both run the handshake. The returned stream owns `inner`, and takes over its time limits.
Result<std::unique_ptr<Stream>> accept_tls(std::unique_ptr<Stream> inner,
                                           const TlsContext& context);
Result<std::unique_ptr<Stream>> connect_tls(std::unique_ptr<Stream> inner,
                                            const TlsContext& context, const std::string& host);

/// Continues over `inner` a session whose handshake other code has run.
std::unique_ptr<Stream> adopt_tls(std::unique_ptr<Stream> inner, ssl_st& session);

/// Reports OpenSSL's latest error as "cannot <action>: <reason>".
Failure tls_error(std::string_view action);

}  // namespace hubward::net
