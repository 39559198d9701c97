#include "exporter/harvest/repository.hpp"

#include <curl/curl.h>
#include <fmt/core.h>

#include <algorithm>
#include <thread>

#include "io/handle.hpp"
#include "vocab/iri.hpp"
#include "vocab/text.hpp"

namespace bibgraph::harvest {
namespace {

constexpr std::size_t max_reply_bytes = std::size_t{256} << 20U;
constexpr std::chrono::milliseconds longest_wait = std::chrono::hours(1);
constexpr std::chrono::milliseconds longest_backoff = std::chrono::minutes(5);
constexpr long most_redirects = 5;

std::size_t receive(char* bytes, std::size_t /*item_size*/, std::size_t size, void* body) {
  auto& text = *static_cast<std::string*>(body);
  if (text.size() + size > max_reply_bytes) {
    return 0;
  }
  text.append(bytes, size);
  return size;
}

int check_cancellation(void* cancellation, curl_off_t, curl_off_t, curl_off_t, curl_off_t) {
  return static_cast<const io::Cancellation*>(cancellation)->requested() ? 1 : 0;
}

bool may_pass(CURLcode code) {
  return code == CURLE_PARTIAL_FILE || code == CURLE_OPERATION_TIMEDOUT || code == CURLE_GOT_NOTHING ||
         code == CURLE_SEND_ERROR || code == CURLE_RECV_ERROR || code == CURLE_BAD_CONTENT_ENCODING ||
         code == CURLE_HTTP2 || code == CURLE_HTTP2_STREAM;
}

}  // namespace

std::string public_base_url(const std::string& url) {
  if (!vocab::starts_with_ignoring_case(url, "http://") &&
      !vocab::starts_with_ignoring_case(url, "https://")) {
    throw io::UsageError("the repository's URL must start with http:// or https://");
  }
  if (vocab::contains(url, "?verb=") || vocab::contains(url, "&verb=") ||
      url.find_first_of("# \t\r\n") != std::string::npos) {
    throw io::UsageError("give the repository's base URL, without ?verb=..., # or blanks");
  }
  const std::size_t host = url.find("//") + 2;
  const std::size_t sign = url.substr(0, url.find_first_of("/?", host)).rfind('@');
  return sign == std::string::npos ? url : url.substr(0, host) + url.substr(sign + 1);
}

struct Repository::Connection {
  io::Handle<CURL, curl_easy_cleanup> curl{curl_easy_init()};
  std::string body;
};

struct Repository::Attempt {
  Reply reply;
  std::string failure;
  bool may_retry = false;
  std::chrono::seconds retry_after{0};
};

Repository::Repository(const HarvestOptions& options, const io::Cancellation& cancellation)
    : options_(options), cancellation_(cancellation), connection_(std::make_unique<Connection>()) {
  CURL* curl = connection_->curl.get();
  if (curl == nullptr) {
    throw io::Error("cannot start libcurl");
  }
#if CURL_AT_LEAST_VERSION(7, 85, 0)
  curl_easy_setopt(curl, CURLOPT_PROTOCOLS_STR, "http,https");
  curl_easy_setopt(curl, CURLOPT_REDIR_PROTOCOLS_STR, "http,https");
#else
  curl_easy_setopt(curl, CURLOPT_PROTOCOLS, long{CURLPROTO_HTTP | CURLPROTO_HTTPS});
  curl_easy_setopt(curl, CURLOPT_REDIR_PROTOCOLS, long{CURLPROTO_HTTP | CURLPROTO_HTTPS});
#endif
  const long timeout = options.timeout.count();
  curl_easy_setopt(curl, CURLOPT_FOLLOWLOCATION, 1L);
  curl_easy_setopt(curl, CURLOPT_MAXREDIRS, most_redirects);
  curl_easy_setopt(curl, CURLOPT_ACCEPT_ENCODING, "");
  curl_easy_setopt(curl, CURLOPT_USERAGENT, "bibgraph (OAI-PMH harvester)");
  curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
  curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, timeout);
  curl_easy_setopt(curl, CURLOPT_LOW_SPEED_LIMIT, 1L);
  curl_easy_setopt(curl, CURLOPT_LOW_SPEED_TIME, timeout);
  curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, receive);
  curl_easy_setopt(curl, CURLOPT_WRITEDATA, &connection_->body);
  curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);
  curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, check_cancellation);
  curl_easy_setopt(curl, CURLOPT_XFERINFODATA, &cancellation_);
}

Repository::~Repository() = default;

Repository::Attempt Repository::attempt(std::string_view verb, const std::string& url) {
  CURL* curl = connection_->curl.get();
  connection_->body.clear();
  curl_easy_setopt(curl, CURLOPT_URL, url.c_str());
  const CURLcode code = curl_easy_perform(curl);
  cancellation_.check();
  if (code == CURLE_WRITE_ERROR) {
    return {{}, fmt::format("the reply is larger than the limit of {} MiB", max_reply_bytes >> 20U)};
  }
  if (code != CURLE_OK) {
    // An address that has never answered is more likely mistyped than busy.
    return {{}, curl_easy_strerror(code), has_answered_ || may_pass(code)};
  }
  has_answered_ = true;
  long status = 0;
  curl_off_t retry_after = 0;
  curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &status);
  curl_easy_getinfo(curl, CURLINFO_RETRY_AFTER, &retry_after);
  const bool is_busy = status == 408 || status == 429 || status >= 500;
  Reply reply = read_reply(connection_->body);
  // Some servers send OAI-PMH's errors with a status of 400 or 422.
  if (reply.is_complete && !is_busy && (!reply.error_code.empty() || (status == 200 && reply.verb == verb))) {
    return {std::move(reply)};
  }
  if (status != 200) {
    const curl_off_t seconds = std::clamp<curl_off_t>(retry_after, 0, longest_wait.count());
    return {{}, fmt::format("HTTP status {}", status), is_busy, std::chrono::seconds(seconds)};
  }
  if (reply.is_oai || connection_->body.empty()) {
    return {{}, reply.is_complete ? "the reply holds no answer" : "the reply is cut off", true};
  }
  return {{}, "the reply is not OAI-PMH", verb != "Identify"};
}

void Repository::wait(std::chrono::milliseconds time) const {
  const auto end = std::chrono::steady_clock::now() + time;
  while (std::chrono::steady_clock::now() < end) {
    cancellation_.check();
    std::this_thread::sleep_for(std::min(time, std::chrono::milliseconds(50)));
  }
}

Reply Repository::ask(std::string_view verb, const Arguments& arguments) {
  const std::string& base = options_.url;
  std::string url = fmt::format("{}{}verb={}", base,
                                base.ends_with('?') ? "" : (vocab::contains(base, '?') ? "&" : "?"), verb);
  for (const auto& [name, value] : arguments) {
    if (!value.empty()) {
      url += fmt::format("&{}=", name);
      vocab::append_percent_encoded(url, value);
    }
  }
  std::chrono::milliseconds backoff = options_.first_delay;
  for (unsigned retries = 0;; ++retries) {
    Attempt result = attempt(verb, url);
    if (result.failure.empty()) {
      return std::move(result.reply);
    }
    const std::string message = fmt::format("{}: {}: {}", public_base_url(base), verb, result.failure);
    if (result.retry_after > longest_wait) {
      throw io::Error(message + "; the server asks for a wait of more than an hour");
    }
    if (!result.may_retry || retries >= options_.retries) {
      throw io::Error(message);
    }
    const std::chrono::milliseconds delay = std::max<std::chrono::milliseconds>(result.retry_after, backoff);
    options_.notice(fmt::format("{}; trying again in {} s", message,
                                std::chrono::ceil<std::chrono::seconds>(delay).count()));
    wait(delay);
    backoff = std::min(backoff * 2, longest_backoff);
  }
}

}  // namespace bibgraph::harvest
