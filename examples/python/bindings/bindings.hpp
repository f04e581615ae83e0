/// What the parts of the extension module share. They convert and call the library, and hold no mathematics.
#pragma once

#include <kernbound/catalogue/read_questions.hpp>
#include <kernbound/report/report.hpp>

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include <nanobind/typing.h>

#include <chrono>

namespace bindings {

namespace kb = kernbound;
namespace nb = nanobind;

using reals = nb::ndarray<const double, nb::ndim<1>, nb::c_contig, nb::device::cpu>;

using real_array = nb::ndarray<nb::numpy, double>;
using any_dict = nb::typed<nb::dict, nb::str, nb::any>;
using inputs = const kb::named_inputs&;

/// An int or a whole float, exactly. An error calls it `what`.
kb::count to_count(nb::handle number, std::string_view what, unsigned least = 1);
nb::int_ from_count(kb::count number);
real_array to_array(std::vector<double> values);

/// A dict of its text, fields, table and LaTeX.
any_dict to_python(const kb::report& result);

/// For work that has released the GIL. Now and then it takes it, stops at Ctrl-C, and calls `shown` unless
/// that is None.
class ticker {
public:
    explicit ticker(nb::handle shown) : shown_(shown) {}

    void operator()(double done) const {
        if (const auto now = std::chrono::steady_clock::now(); now >= next_) {
            next_ = now + std::chrono::milliseconds(50);
            const nb::gil_scoped_acquire gil;
            if (PyErr_CheckSignals() != 0) {
                throw nb::python_error();
            }
            if (!shown_.is_none()) {
                shown_(done);
            }
        }
    }

private:
    nb::handle shown_;
    mutable std::chrono::steady_clock::time_point next_;
};

template <class Work>
auto without_gil(const Work& work) {
    const nb::gil_scoped_release released;
    return work();
}

void add_questions(nb::module_& module);
void add_own_bound(nb::module_& module);
void add_studies(nb::module_& module);

} // namespace bindings
