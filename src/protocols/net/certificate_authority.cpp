#include "protocols/net/certificate_authority.hpp"

#include <initializer_list>
#include <utility>

#include <fmt/format.h>
#include <openssl/pem.h>
#include <openssl/ssl.h>
#include <openssl/x509v3.h>

#include "base/random.hpp"
#include "base/text.hpp"
#include "protocols/net/address.hpp"

namespace hubward::net {
namespace {

template <typename T, auto release>
using Owned = std::unique_ptr<T, std::integral_constant<decltype(release), release>>;
using Key = Owned<EVP_PKEY, EVP_PKEY_free>;
using Certificate = Owned<X509, X509_free>;
using Buffer = Owned<BIO, BIO_free>;
using Extensions = std::initializer_list<std::pair<int, std::string>>;

constexpr long clock_tolerance_seconds = 3600;

Key new_key() { return Key(EVP_PKEY_Q_keygen(nullptr, nullptr, "EC", "P-256")); }

Buffer reader_of(std::string_view text) {
  return Buffer(BIO_new_mem_buf(text.data(), static_cast<int>(text.size())));
}

std::string written_by(const auto& write) {
  const Buffer buffer(BIO_new(BIO_s_mem()));
  write(buffer.get());
  std::string text(BIO_ctrl_pending(buffer.get()), '\0');
  BIO_read(buffer.get(), text.data(), static_cast<int>(text.size()));
  return text;
}

/// With no `issuer`, the certificate signs itself and lasts for `lifetime`.
Result<Certificate> issue(std::string_view title, EVP_PKEY* key, X509* issuer, EVP_PKEY* issuer_key,
                          std::chrono::seconds lifetime, Extensions extensions) {
  Certificate certificate(X509_new());
  X509* made = certificate.get();
  if (made == nullptr || key == nullptr) return tls_error("make a certificate");
  const std::string serial = random_hex<7>();
  const std::string name = fmt::format("{} {}", title, serial);
  const std::vector<unsigned char> name_bytes(name.begin(), name.end());
  X509_set_version(made, X509_VERSION_3);
  ASN1_INTEGER_set_uint64(X509_get_serialNumber(made), std::stoull(serial, nullptr, 16) + 1);
  X509_NAME_add_entry_by_NID(X509_get_subject_name(made), NID_commonName, MBSTRING_ASC,
                             name_bytes.data(), static_cast<int>(name_bytes.size()), -1, 0);
  X509_gmtime_adj(X509_getm_notBefore(made), -clock_tolerance_seconds);
  X509_gmtime_adj(X509_getm_notAfter(made), lifetime.count());
  if (issuer == nullptr) issuer = made;
  X509_set1_notAfter(made, X509_get0_notAfter(issuer));
  X509_set_issuer_name(made, X509_get_subject_name(issuer));
  X509_set_pubkey(made, key);

  X509V3_CTX context{};
  X509V3_set_ctx(&context, issuer, made, nullptr, nullptr, 0);
  for (const auto& [id, value] : extensions) {
    const Owned<X509_EXTENSION, X509_EXTENSION_free> extension(
        X509V3_EXT_nconf_nid(nullptr, &context, id, value.c_str()));
    if (!extension || X509_add_ext(made, extension.get(), -1) != 1) {
      return tls_error("make a certificate");
    }
  }
  if (X509_sign(made, issuer_key, EVP_sha256()) == 0) return tls_error("sign a certificate");
  return certificate;
}

Result<std::pair<Certificate, Key>> read_pair(const std::string& certificate_pem,
                                              const Secret& key_pem) {
  std::string no_password;
  Certificate certificate(
      PEM_read_bio_X509(reader_of(certificate_pem).get(), nullptr, nullptr, nullptr));
  Key key(PEM_read_bio_PrivateKey(reader_of(key_pem.reveal()).get(), nullptr, nullptr,
                                  no_password.data()));
  if (!certificate || !key || X509_check_private_key(certificate.get(), key.get()) != 1) {
    return tls_error("read a CA's certificate and key");
  }
  return std::pair(std::move(certificate), std::move(key));
}

/// Otherwise each client would find out by itself that the CA has expired, or is for other hosts.
Result<> verify(X509* leaf, X509* issuer) {
  const Owned<X509_STORE, X509_STORE_free> trusted(X509_STORE_new());
  const Owned<X509_STORE_CTX, X509_STORE_CTX_free> check(X509_STORE_CTX_new());
  if (!trusted || !check || X509_STORE_add_cert(trusted.get(), issuer) != 1 ||
      X509_STORE_CTX_init(check.get(), trusted.get(), leaf, nullptr) != 1) {
    return tls_error("check the gateway's certificate");
  }
  X509_STORE_CTX_set_flags(check.get(), X509_V_FLAG_PARTIAL_CHAIN);
  if (X509_verify_cert(check.get()) == 1) return {};
  return fail(ErrorKind::failed,
              fmt::format("this CA cannot sign for GitHub's hosts: {}",
                          X509_verify_cert_error_string(X509_STORE_CTX_get_error(check.get()))));
}

/// A kind of name with no permitted entry would be unconstrained, so each kind gets one.
std::string name_constraints(std::span<const std::string> hosts) {
  constexpr std::string_view all_of_v6 = "ffff:ffff:ffff:ffff:ffff:ffff:ffff:ffff";
  std::string text = "critical,permitted;DNS:invalid,permitted;IP:0.0.0.0/255.255.255.255";
  for (const std::string& host : hosts) {
    text += is_ip_address(host) ? fmt::format(",permitted;IP:{}/{}", host,
                                              contains(host, ':') ? all_of_v6 : "255.255.255.255")
                                : ",permitted;DNS:" + host;
  }
  return text;
}

}  // namespace

Result<CertificateAuthority> CertificateAuthority::create(std::span<const std::string> hosts,
                                                          std::chrono::days lifetime) {
  const Key key = new_key();
  const Certificate certificate =
      TRY(issue("hubward gateway CA", key.get(), nullptr, key.get(), lifetime,
                {{NID_basic_constraints, "critical,CA:TRUE,pathlen:0"},
                 {NID_key_usage, "critical,keyCertSign"},
                 {NID_subject_key_identifier, "hash"},
                 {NID_name_constraints, name_constraints(hosts)}}));
  return CertificateAuthority{
      written_by([&](BIO* out) { PEM_write_bio_X509(out, certificate.get()); }),
      Secret(written_by([&](BIO* out) {
        PEM_write_bio_PrivateKey(out, key.get(), nullptr, nullptr, 0, nullptr, nullptr);
      }))};
}

Result<CertificateAuthority> CertificateAuthority::parse(const Secret& pem) {
  const Certificate certificate = TRY(read_pair(pem.reveal(), pem)).first;
  return CertificateAuthority{
      written_by([&](BIO* out) { PEM_write_bio_X509(out, certificate.get()); }), pem};
}

Result<TlsContext> CertificateAuthority::server_context(std::span<const std::string> hosts) const {
  const auto [issuer, issuer_key] = TRY(read_pair(certificate, key));
  std::string names;
  for (const std::string& host : hosts) {
    names +=
        fmt::format("{}{}:{}", names.empty() ? "" : ",", is_ip_address(host) ? "IP" : "DNS", host);
  }
  // GnuTLS holds the common name against the CA's constraints if there is no DNS name.
  if (!contains(names, "DNS:")) names += ",DNS:invalid";
  const Key leaf_key = new_key();
  const Certificate leaf =
      TRY(issue("hubward gateway", leaf_key.get(), issuer.get(), issuer_key.get(), {},
                {{NID_basic_constraints, "critical,CA:FALSE"},
                 {NID_key_usage, "critical,digitalSignature"},
                 {NID_ext_key_usage, "serverAuth"},
                 {NID_authority_key_identifier, "keyid"},
                 {NID_subject_alt_name, names}}));
  TRY(verify(leaf.get(), issuer.get()));
  TlsContext context(SSL_CTX_new(TLS_server_method()), SSL_CTX_free);
  if (!context || SSL_CTX_use_certificate(context.get(), leaf.get()) != 1 ||
      SSL_CTX_use_PrivateKey(context.get(), leaf_key.get()) != 1) {
    return tls_error("use the gateway's certificate");
  }
  SSL_CTX_set_min_proto_version(context.get(), TLS1_2_VERSION);
  SSL_CTX_set_num_tickets(context.get(), 0);
  return context;
}

}  // namespace hubward::net
