/// What the parts of the extension module share. They convert and call the library, and hold no mathematics.
#pragma once

#include "threads.hpp"

#include <frontend/inputs.hpp>
#include <kernbound/report/report.hpp>

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>
#include <nanobind/typing.h>

namespace bindings {

namespace kb = kernbound;

using reals = nb::ndarray<const double, nb::ndim<1>, nb::c_contig, nb::device::cpu>;
using integers = nb::ndarray<const std::int64_t, nb::ndim<1>, nb::c_contig, nb::device::cpu>;
using real_array = nb::ndarray<nb::numpy, double>;
using any_dict = nb::typed<nb::dict, nb::str, nb::any>;
using inputs = const frontend::inputs&;
using path = const std::filesystem::path&;

/// An int or a whole float, exactly. An error calls it `what`.
kb::count to_count(nb::handle number, std::string_view what, unsigned least = 1);
nb::int_ from_count(kb::count number);
real_array to_array(std::vector<double> values);

/// A dict of its text, fields, table and LaTeX.
any_dict to_python(const kb::report& result);

/// The report that `answer` makes without the GIL.
any_dict reported(const auto& answer) {
    return to_python(without_gil(answer));
}

/// Sets a ValueError that has the diagnostic's `code`.
void set_value_error(const kb::diagnostic& cause, kb::spelling spelt);

template <class Value, class Array>
std::vector<Value> listed(const Array& array) {
    return std::vector<Value>(array.data(), array.data() + array.size());
}

void add_test_sets(nb::module_& module);
void add_any_model(nb::module_& module);
void add_questions(nb::module_& module);
void add_own_bound(nb::module_& module);
void add_studies(nb::module_& module);

} // namespace bindings
