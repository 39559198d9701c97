#include <fmt/format.h>
#include <openssl/evp.h>

#include <array>

#include "endpoint/sparql/values/functions.hpp"
#include "endpoint/sparql/values/workspace.hpp"

namespace bibgraph::sparql {
namespace {

template <const EVP_MD* (*Algorithm)()>
Value call_digest(const Call& call) {
  std::array<unsigned char, EVP_MAX_MD_SIZE> digest{};
  unsigned size = 0;
  const std::string_view text = call[0].text();
  if (call[0].type() != ValueType::string ||
      EVP_Digest(text.data(), text.size(), digest.data(), &size, Algorithm(), nullptr) != 1) {
    return {};
  }
  char* const hex = call.workspace.allocate(2 * size);
  for (unsigned index = 0; index < size; ++index) {
    fmt::format_to(hex + 2 * index, "{:02x}", digest[index]);
  }
  return Value::string({hex, 2 * size});
}

}  // namespace

std::span<const Function> hash_functions() {
  static constexpr std::array functions = {
      Function{"MD5", 1, 1, call_digest<EVP_md5>},       Function{"SHA1", 1, 1, call_digest<EVP_sha1>},
      Function{"SHA256", 1, 1, call_digest<EVP_sha256>}, Function{"SHA384", 1, 1, call_digest<EVP_sha384>},
      Function{"SHA512", 1, 1, call_digest<EVP_sha512>},
  };
  return functions;
}

}  // namespace bibgraph::sparql
