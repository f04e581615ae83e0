/// Bounds for trained models: from margins, Gram matrices and test sets. This is the part that needs Eigen.
#pragma once

#include <kernbound/catalogue/cite.hpp>
#include <kernbound/certificates/certify.hpp>
#include <kernbound/certificates/gram_bounds.hpp>
#include <kernbound/certificates/pick_to_learn.hpp>
#include <kernbound/certificates/svm/kept_rows.hpp>
#include <kernbound/report/certificate.hpp>
#include <kernbound/report/latex.hpp>
#include <kernbound/report/pilot.hpp>
#include <kernbound/report/risks.hpp>
#include <kernbound/study/precomputed.hpp>
