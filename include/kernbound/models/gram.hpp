/// kb::check_gram(gram);
///
/// Refuses a matrix that is not square, finite, symmetric and positive semi-definite up to rounding.
#pragma once

#include <kernbound/models/expansion.hpp>
#include <kernbound/numeric/number.hpp>

#include <Eigen/Cholesky>

namespace kernbound {
namespace detail {

[[noreturn]] inline void refuse_gram(phrases reason) {
    refuse("not-a-gram-matrix", {"the Gram matrix is not ", joined(reason)});
}

template <class Gram>
constexpr double entry_epsilon() {
    return std::max(machine_epsilon,
                    static_cast<double>(std::numeric_limits<typename Gram::Scalar>::epsilon()));
}

template <class Gram>
double largest_on_diagonal(const Gram& gram) {
    return largest(gram.diagonal().template cast<double>());
}

/// Rounding may have left an entry just below 0.
template <class Gram>
Eigen::VectorXd safe_diagonal(const Gram& gram) {
    return gram.diagonal().template cast<double>().cwiseMax(0.0);
}

/// What rounding may have done to one entry.
template <class Gram>
double entry_tolerance(const Gram& gram) {
    return 32 * entry_epsilon<Gram>() * largest_on_diagonal(gram) + std::numeric_limits<double>::min();
}

template <class Matrix>
bool definite_with(Matrix matrix, double shift) {
    matrix.diagonal().array() += shift;
    return Eigen::LLT<Eigen::Ref<Matrix>>(matrix).info() == Eigen::Success;
}

/// Minus the least eigenvalue, to 1%: the least shift that makes the matrix definite. `failing` does not.
template <class Matrix>
double deficit(const Matrix& matrix, double failing) {
    double enough = static_cast<double>(matrix.rows()) * matrix.cwiseAbs().maxCoeff();
    for (int step = 0; step < 20 && enough > 1.01 * failing; ++step) {
        const double middle = std::sqrt(failing) * std::sqrt(enough);
        (definite_with(matrix, middle) ? enough : failing) = middle;
    }
    return enough;
}

/// `part` is the matrix or a block on its diagonal, whose least eigenvalue is no less than the whole's.
template <class Part>
void check_semi_definite(const Part& part, double tolerance) {
    const double allowed = tolerance * static_cast<double>(part.rows());
    if (definite_with<Eigen::MatrixXd>(part.template cast<double>(), allowed)) {
        return;
    }
    const Eigen::MatrixXd& matrix = part.template cast<double>();
    const double lacking = deficit(matrix, allowed);
    const bool was_float =
        lacking < 1e-4 * matrix.cwiseAbs().maxCoeff() && std::ranges::all_of(entries(matrix), fits_float);
    refuse_gram({"positive semi-definite: it has a negative eigenvalue of ", brief(-lacking, 2),
                 " or below, where rounding explains only ", brief(-allowed, 2),
                 was_float
                     ? ". Its entries are all floats: pass it as float"
                     : ". If its entries lost digits, compute them again, or add that much to its diagonal"});
}

/// Calls visit(row, column, rows, columns) for each block on or below the diagonal.
template <class Visit>
void for_each_lower_block(Index size, Visit visit) {
    for_each_block(size, [&](Index row, Index rows) {
        for_each_block(row + rows, [&](Index column, Index columns) { visit(row, column, rows, columns); });
    });
}

/// What the entries may be off by, beyond their own rounding. Distances that cancel, as in scikit-learn's
/// rbf_kernel, lose digits, and that shows as asymmetry: four times the largest is allowed for, up to half of
/// the digits.
template <class Gram>
double entry_noise(const Gram& gram) {
    double asymmetry = 0;
    for_each_lower_block(gram.rows(), [&](Index row, Index column, Index rows, Index columns) {
        const auto block = gram.block(row, column, rows, columns).template cast<double>();
        const auto mirrored = gram.transpose().block(row, column, rows, columns).template cast<double>();
        asymmetry = max(asymmetry, (block - mirrored).cwiseAbs().maxCoeff());
    });
    if (asymmetry > std::sqrt(entry_epsilon<Gram>()) * largest_on_diagonal(gram) + entry_tolerance(gram)) {
        refuse_gram({"symmetric"});
    }
    return asymmetry > entry_tolerance(gram) ? 4 * asymmetry : 0;
}

/// Everything that can be checked a block at a time: all but the definiteness of the whole. Returns
/// entry_noise().
template <class Gram>
double check_gram_blocks(const Gram& gram) {
    check_rounding_mode();
    if (gram.rows() != gram.cols() || gram.rows() == 0) {
        refuse_gram({"square, with a row or more: it is ", gram.rows(), " x ", gram.cols()});
    }
    if (!gram.allFinite()) {
        refuse_gram({"finite"});
    }
    const double noise = entry_noise(gram);
    const double tolerance = entry_tolerance(gram) + noise;
    const Eigen::VectorXd lengths = (safe_diagonal(gram).array() + tolerance).sqrt();
    for_each_lower_block(gram.rows(), [&](Index row, Index column, Index rows, Index columns) {
        const Eigen::MatrixXd block = gram.block(row, column, rows, columns).template cast<double>();
        const auto allowed =
            lengths.segment(row, rows).lazyProduct(lengths.segment(column, columns).transpose());
        if (row == column) {
            check_semi_definite(block, tolerance);
        } else if ((block.cwiseAbs() - allowed).maxCoeff() > tolerance) {
            refuse_gram(
                {"positive semi-definite: an entry exceeds what its row's and column's diagonals allow"});
        }
    });
    return noise;
}

/// K alpha, a block at a time, and the size of w.
template <class Gram>
std::pair<Eigen::VectorXd, weight_size> gram_sums(const Gram& gram, const vector_view& alpha, double noise) {
    Eigen::VectorXd values(gram.rows());
    source_of(gram).for_each_row([&](Index i, const row_view& row) {
        values[i] = blocked_dot(alpha, Eigen::VectorXd::Map(row.values, row.size));
    });
    const weight_size size =
        size_from_square(alpha, blocked_dot(alpha, values), scale_of(alpha, safe_diagonal(gram)),
                         blocked_sum_roundings(gram.rows()) + entry_epsilon<Gram>() / machine_epsilon);
    const double total = alpha.lpNorm<1>();
    return {values,
            {size.norm,
             noise > 0 ? std::sqrt(square(size.safe_norm) + noise * total * total) : size.safe_norm,
             size.value_error + noise * total}};
}

} // namespace detail

/// Factorises a copy of the matrix.
template <class Gram>
void check_gram(const Eigen::MatrixBase<Gram>& gram) {
    const double noise = detail::check_gram_blocks(gram);
    if (gram.rows() > detail::block_size) {
        detail::check_semi_definite(gram, detail::entry_tolerance(gram) + noise);
    }
}

} // namespace kernbound
