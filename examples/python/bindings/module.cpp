#include "bindings.hpp"

#include <kernbound/report/latex.hpp>

#include <nanobind/stl/unique_ptr.h>

namespace bindings {
namespace {

/// File names need not be UTF-8.
nb::object to_str(const std::string& text) {
    return nb::steal(PyUnicode_DecodeUTF8(text.data(), static_cast<Py_ssize_t>(text.size()), "replace"));
}

/// Python cannot have an argument called from.
std::string as_argument(const kb::input_name& input) {
    return input.name == "from" ? "start" : input.name == "to" ? "stop" : kb::as_in_code(input);
}

void translate(const std::exception_ptr& thrown, void* /*payload*/) {
    try {
        std::rethrow_exception(thrown);
    } catch (const kb::bad_input& error) {
        set_value_error(error.cause(), as_argument);
    }
}

// NOLINTBEGIN(misc-no-recursion): records hold records
struct converter {
    nb::object operator()(std::monostate) const { return nb::none(); }
    nb::object operator()(kb::count value) const { return from_count(value); }
    nb::object operator()(const std::string& text) const { return to_str(text); }

    template <class Number>
    nb::object operator()(const Number& value) const {
        return nb::cast(value);
    }

    template <class Fields>
    nb::object operator()(const kb::nested<Fields>& inner) const {
        return (*this)(*inner.fields);
    }

    template <class Value>
    nb::object operator()(const std::vector<Value>& values) const {
        nb::list list;
        for (const Value& each : values) {
            list.append((*this)(each));
        }
        return list;
    }

    nb::object operator()(const kb::record& fields) const {
        nb::dict object;
        for (const kb::field& each : fields) {
            object[each.name.c_str()] = std::visit(*this, each.value);
        }
        return object;
    }
};
// NOLINTEND(misc-no-recursion)

frontend::given_value value_of(nb::handle value, std::string_view name) {
    if (nb::isinstance<nb::str>(value)) {
        return nb::cast<std::string>(value);
    }
    if (nb::isinstance<kb::kernel_family>(value)) {
        return nb::cast<kb::kernel_family>(value);
    }
    return nb::isinstance<nb::int_>(value) ? frontend::given_value(to_count(value, name, 0))
                                           : nb::cast<double>(value);
}

/// Each value is a str, a float, an int that is a count, or a KernelFamily.
std::unique_ptr<frontend::inputs> make_inputs(const std::map<std::string, std::vector<nb::object>>& values) {
    auto given = std::make_unique<frontend::inputs>(as_argument);
    for (const auto& [name, list] : values) {
        frontend::any_option* option = given->find(name);
        if (option == nullptr) {
            throw nb::key_error(name.c_str());
        }
        for (const nb::object& each : list) {
            option->give(value_of(each, name));
        }
    }
    given->refuse_conflicts();
    return given;
}

} // namespace

void set_value_error(const kb::diagnostic& cause, kb::spelling spelt) {
    const nb::object error = nb::handle(PyExc_ValueError)(to_str(cause.text(spelt)));
    error.attr("code") = cause.code;
    PyErr_SetObject(PyExc_ValueError, error.ptr());
}

kb::count to_count(nb::handle number, std::string_view what, unsigned least) {
    if (nb::isinstance<nb::float_>(number)) {
        return {nb::cast<double>(number), {what, least}};
    }
    if (std::int64_t small = 0; PyLong_CheckExact(number.ptr()) && nb::try_cast(number, small, false)) {
        return {small, {what, least}};
    }
    return kb::count::parse(nb::str(number).c_str(), {what, least});
}

nb::int_ from_count(kb::count number) {
    if (number <= std::numeric_limits<std::uint64_t>::max()) {
        return nb::int_(static_cast<std::uint64_t>(number.to_uint128()));
    }
    return nb::steal<nb::int_>(PyLong_FromString(number.to_string().c_str(), nullptr, 10));
}

real_array to_array(std::vector<double> values) {
    auto* held = new std::vector<double>(std::move(values));
    const nb::capsule owner(held, [](void* all) noexcept { delete static_cast<std::vector<double>*>(all); });
    return {held->data(), {held->size()}, owner};
}

any_dict to_python(const kb::report& result) {
    const converter convert;
    nb::dict all;
    all["text"] = convert(result.text);
    all["details"] = convert(result.details);
    all["fields"] = convert(result.fields);
    all["rows"] = convert(result.table.rows);
    all["caption"] = convert(result.table.caption);
    all["sections"] = result.table.sections;
    all["latex"] = convert(result.table.rows.empty() ? std::string() : kb::to_latex(result.table));
    return all;
}

} // namespace bindings

NB_MODULE(_core, module) { // NOLINT: the macro's own names
    // A formula that is held here refers to its script's globals. Python cannot see that cycle at exit.
    nanobind::set_leak_warnings(false);
    module.attr("version") = kernbound::version;
    nanobind::register_exception_translator(bindings::translate);
    nanobind::class_<frontend::inputs>(module, "NamedInputs").def(nanobind::new_(&bindings::make_inputs));
    module.def("end_calls", &bindings::call_in_flight::end_all);
    module.def("forget_calls", &bindings::call_in_flight::forget_all);
    bindings::add_questions(module);
    bindings::add_own_bound(module);
    bindings::add_test_sets(module);
    bindings::add_any_model(module);
    bindings::add_studies(module);
}
