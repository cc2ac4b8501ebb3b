// curl, wget and HTTPie, as far as they are aimed at GitHub's API.
#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "classify/github/route.hpp"
#include "classify/shell/programs/gh/commands.hpp"
#include "classify/shell/programs/programs.hpp"
#include "protocols/git/address.hpp"
#include "protocols/shell/unknown.hpp"

namespace hubward::guard::programs {
namespace {

// The value of a long option that is missing here is taken for a URL, and ignored unless it is the
// API's. So only the letters have to be complete.
constexpr std::string_view curl_options =
    "X,request= d,data= data-ascii= data-binary= data-raw= data-urlencode= json= F,form= "
    "form-string= T,upload-file= H,header= url= url-query= request-target= K,config= G,get I,head "
    "g,globoff h,help o,output= u,user= oauth2-bearer= A= b= c= C= D= e= E= m= P= Q= r= t= U= w= "
    "x= y= Y= z=";
constexpr std::string_view wget_options =
    "method= post-data= post-file= body-data= body-file= header= e,execute= i,input-file= config= "
    "h,help a= A= B= D= I= l= n= o= O= P= Q= R= t= T= U= w= X=";
constexpr std::string_view httpie_options =
    "raw= offline help a,auth= A,auth-type= o,output= p,print= P= s,style= pretty= session= "
    "session-read-only= timeout= verify= proxy= cert= cert-key= ssl= max-redirects= "
    "default-scheme= format-options= bearer=";

/// What one run would send to each of its URLs.
struct Transfer {
  std::vector<Field> urls;
  Field method;
  std::vector<Field> headers;
  /// The options that hold the body. Their files are read only for a request to the API.
  std::vector<Option> body;
  /// The body, if the program builds it from its words.
  Json fields;
  bool puts_body_in_query = false;
  std::string extra_query;
  /// Unless it is "", this replaces each URL's path.
  std::string path;
  /// The text of the files and options that may set any of the above.
  std::optional<std::string> settings;
};

bool is_api_host(const Classifier& classifier, std::string_view host) {
  return (consume_prefix(host, "api.") || consume_prefix(host, "uploads.")) &&
         (host == classifier.host() || host == "github.com");
}

/// An unknown host counts if the path is GitHub's, or if the request has the token.
bool is_api(const Classifier& classifier, std::string_view host, std::string_view url,
            bool has_token) {
  const std::string path = lowered(request_to(url).path);
  if (!shell::is_known(host)) return has_token || path.starts_with("/repos/");
  const classify::Route route = classify::parse_route(path).front();
  const bool has_api_prefix = contains(path, "/api/") || contains(path, '%');
  return is_api_host(classifier, host) ||
         (host == classifier.host() && has_api_prefix &&
          (contains(path, "/v3/") || !route.scope.empty() || route.match("/graphql")));
}

std::string body_of(Classifier& classifier, const Transfer& transfer) {
  std::string body;
  for (const Option& option : transfer.body) {
    if (!option.value) continue;
    std::string_view value = option.value->text;
    if (!body.empty() && option.name != "json") body += '&';
    if (is_among(option.name, "upload-file post-file body-file")) {
      body += content_of(classifier, value == "." ? "-" : value);
      continue;
    }
    const std::size_t mark = value.find_first_of("=@");
    if (is_among(option.name, "form data-urlencode") && mark != std::string_view::npos) {
      value.remove_prefix(value[mark] == '=' ? mark + 1 : mark);
      body += option.value->text.substr(0, mark) + '=';
    }
    const bool is_literal = is_among(option.name, "data-raw form-string post-data body-data");
    if (!is_literal &&
        (consume_prefix(value, "@") || (option.name == "form" && consume_prefix(value, "<")))) {
      body += content_of(classifier, option.name == "form" ? take_until(value, ';') : value);
    } else {
      body += value;
    }
  }
  return body;
}

/// A private repository's files are served from hosts of their own.
void add_download_read(Classifier& classifier, std::string_view host, const Field& url) {
  if (!is_among(host, "raw.githubusercontent.com codeload.github.com")) return;
  const std::string path = request_to(url.text).path;
  const std::vector<std::string_view> parts = split(path, '/');
  if (parts.size() < 2) return;
  classifier.add_read(
      with_host(classifier, "github.com", classify::repository_name(parts[0], parts[1])), url.span,
      Means::api);
}

void classify_transfer(Classifier& classifier, const Transfer& transfer, Fields words) {
  const std::string command_text = shell::joined(words).text;
  const bool has_token = contains(command_text, shell::unknown::secret);
  const auto has_known_host = [](const Field& url) {
    return contains(url.text, "://") && shell::is_known(git::host_of(url.text));
  };
  const bool names_a_host = std::ranges::any_of(transfer.urls, has_known_host);

  for (Field url : transfer.urls) {
    // If another word is a URL, an unknown word is more likely some option's value.
    if (names_a_host && !contains(url.text, '/')) continue;
    if (!contains(url.text.substr(0, url.text.find('?')), "://")) url.text.insert(0, "https://");
    const std::string_view host_header = header_value(transfer.headers, "host");
    const std::string host =
        git::host_of(is_api_host(classifier, git::host_of(host_header)) ? host_header : url.text);
    if (has_token) add_download_read(classifier, host, url);
    if (!is_api(classifier, host, url.text, has_token)) continue;

    classify::ApiRequest request = request_to(transfer.path.empty() ? url.text : transfer.path);
    // The unknown host may be followed by a path, as in `"$URL"`.
    if (request.path.empty() && !shell::is_known(host)) request.path = {shell::unknown::text};
    request.method = transfer.method.text;
    request.query += transfer.extra_query;
    const std::string body = body_of(classifier, transfer);
    classifier.check_output({body, classifier.span()});
    if (transfer.puts_body_in_query) {
      request.query += '&' + body;
    } else {
      request.body = transfer.fields.is_null() ? classify::parse_body(body) : transfer.fields;
    }
    add_request(classifier, std::move(request), transfer.headers,
                shell::is_known(host) ? host : classifier.host(), transfer.method.span);
  }

  const std::string everything = lowered(command_text + transfer.settings.value_or(""));
  if (transfer.settings && (contains(everything, fmt::format("api.{}", classifier.host())) ||
                            contains(everything, fmt::format("{}/api/", classifier.host())))) {
    classifier.add_possible(Effect::unknown_write, classifier.span(),
                            "it takes its request from a file or a variable", Means::api);
  }
}

Field method_of(const Arguments& arguments, std::string_view option, std::string fallback,
                Span whole) {
  const Option* given = arguments.find(option);
  if (given != nullptr && given->value) return {given->value->text, given->span};
  if (arguments.dynamic_option) return {{shell::unknown::text}, *arguments.dynamic_option};
  return {std::move(fallback), whole};
}

/// curl makes several URLs of `{a,b}` and `[1-9]`.
std::string without_globs(std::string url) {
  const std::size_t start = url.substr(0, url.find('?')).find_first_of("{[");
  if (start != std::string::npos && !contains(url, "://[")) {
    url.replace(start, url.substr(0, url.find('?')).find_last_of("}]") + 1 - start,
                {shell::unknown::text});
  }
  return url;
}

void classify_curl_transfer(Classifier& classifier, Fields words) {
  const Arguments arguments = parse_arguments(words, curl_options, Dialect::gnu);
  if (arguments.does_nothing) return;
  Transfer transfer{.urls = arguments.values("url"),
                    .headers = arguments.values("header"),
                    .puts_body_in_query = arguments.has("get")};
  std::ranges::copy(arguments.operands, std::back_inserter(transfer.urls));
  for (Field& url : transfer.urls) {
    if (!arguments.has("globoff")) url.text = without_globs(url.text);
  }
  for (const Option& option : arguments.options) {
    if (option.name.starts_with("expand-")) transfer.settings = transfer.settings.value_or("");
    if (!option.value) continue;
    if (option.name.starts_with("data") ||
        is_among(option.name, "json form form-string upload-file")) {
      transfer.body.push_back(option);
    }
    if (option.name == "url-query") transfer.extra_query += '&' + option.value->text;
    if (option.name == "request-target") transfer.path = option.value->text;
    if (option.name == "config") {
      transfer.settings =
          transfer.settings.value_or("") + content_of(classifier, option.value->text);
    }
  }
  const char* with_body = arguments.has("upload-file") ? "PUT" : "POST";
  transfer.method = method_of(
      arguments, "request",
      transfer.body.empty() || transfer.puts_body_in_query ? "GET" : with_body, classifier.span());
  classify_transfer(classifier, transfer, words);
}

/// An item is `Header:value`, `query==value`, `field=text`, `field:=json` or `field@file`. After
/// `=`, an `@` names a file too.
void add_httpie_item(Classifier& classifier, Transfer& transfer, const Field& item) {
  const std::size_t mark = std::min(item.text.find_first_of(":=@"), item.text.size());
  const std::string name = item.text.substr(0, mark);
  std::string_view value = std::string_view(item.text).substr(mark);
  if (consume_prefix(value, "==")) {
    transfer.extra_query += fmt::format("&{}={}", name, value);
    return;
  }
  const bool is_json = consume_prefix(value, ":=");
  if (!is_json && value.starts_with(':')) {
    transfer.headers.push_back(item);
    return;
  }
  if (!is_json) consume_prefix(value, "=");
  const std::string text =
      consume_prefix(value, "@") ? content_of(classifier, value) : std::string(value);
  classifier.check_output({text, item.span});
  transfer.fields[name] = is_json ? parse_json(text).value_or(Json(text)) : Json(text);
}

}  // namespace

void httpie(Classifier& classifier, Fields words) {
  const Arguments arguments = parse_arguments(words.subspan(1), httpie_options, Dialect::gnu);
  Fields rest = arguments.operands;
  Transfer transfer;
  if (rest.size() > 1 && !contains(rest.front().text, '/') && !contains(rest.front().text, '.')) {
    transfer.method = std::exchange(rest, rest.subspan(1)).front();
  }
  if (!rest.empty() && !arguments.does_nothing && !arguments.has("offline")) {
    transfer.urls = {rest.front()};
    for (const Field& item : rest.subspan(1)) add_httpie_item(classifier, transfer, item);
    if (const Field* raw = arguments.value("raw")) {
      transfer.body.push_back({.name = "data-raw", .value = *raw});
    } else if (!classifier.shell().input().text.empty()) {
      transfer.body.push_back({.name = "upload-file", .value = Field{"-"}});
    }
    const bool has_body = !transfer.body.empty() || !transfer.fields.is_null();
    if (transfer.method.text.empty())
      transfer.method = {has_body ? "POST" : "GET", classifier.span()};
    classify_transfer(classifier, transfer, words);
  }
  generic_program(classifier, words);
}

void curl(Classifier& classifier, Fields words) {
  // Each `--next` starts a transfer with options of its own.
  for (Fields rest = words; !rest.empty();) {
    rest = rest.subspan(1);
    const auto end = std::ranges::find_if(
        rest, [](const Field& word) { return is_among(word.text, "--next -:"); });
    classify_curl_transfer(classifier, {rest.begin(), end});
    rest = {end, rest.end()};
  }
  generic_program(classifier, words);
}

void wget(Classifier& classifier, Fields words) {
  const Arguments arguments = parse_arguments(words.subspan(1), wget_options, Dialect::gnu);
  Transfer transfer{.urls = arguments.operands, .headers = arguments.values("header")};
  for (const Option& option : arguments.options) {
    if (!option.value) continue;
    if (is_among(option.name, "post-data post-file body-data body-file")) {
      transfer.body.push_back(option);
    }
    if (option.name == "execute") transfer.settings = transfer.settings.value_or("");
    if (option.name == "config" || option.name == "input-file") {
      transfer.settings =
          transfer.settings.value_or("") + content_of(classifier, option.value->text);
    }
  }
  transfer.method =
      method_of(arguments, "method", transfer.body.empty() ? "GET" : "POST", classifier.span());
  if (!arguments.does_nothing) classify_transfer(classifier, transfer, words);
  generic_program(classifier, words);
}

}  // namespace hubward::guard::programs
