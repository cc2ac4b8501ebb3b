// Debian ships fmt only as a shared library, which a static executable cannot link. Its
// out-of-line half is compiled here once, rather than in every file as header-only mode would.
#include <fmt/format-inl.h>

namespace fmt::detail {
template std::locale locale_ref::get<std::locale>() const;
template locale_ref::locale_ref(const std::locale&);
template char decimal_point_impl<char>(locale_ref);
template thousands_sep_result<char> thousands_sep_impl<char>(locale_ref);
template dragonbox::decimal_fp<double> dragonbox::to_decimal(double) noexcept;
template dragonbox::decimal_fp<float> dragonbox::to_decimal(float) noexcept;
template void vformat_to<char>(buffer<char>&, string_view, format_args, locale_ref);
}  // namespace fmt::detail
