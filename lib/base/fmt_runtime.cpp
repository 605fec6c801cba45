// Debian has no static libfmt, and fmt's header-only mode slows every file's compilation. So its out-of-line
// half is compiled here, once, and the programs need no libfmt.so. Other versions of fmt use the library.
#include <fmt/format.h>

#if FMT_VERSION / 10000 == 9
#include <fmt/format-inl.h>

namespace fmt::detail {

template void vformat_to<char>(buffer<char>&, string_view, format_args, locale_ref);
template char decimal_point_impl<char>(locale_ref);
template thousands_sep_result<char> thousands_sep_impl<char>(locale_ref);
template std::locale locale_ref::get<std::locale>() const;
template dragonbox::decimal_fp<double> dragonbox::to_decimal<double>(double) noexcept;
template dragonbox::decimal_fp<float> dragonbox::to_decimal<float>(float) noexcept;

}  // namespace fmt::detail
#endif
