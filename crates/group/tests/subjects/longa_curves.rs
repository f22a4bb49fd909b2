//! Longa's curves, for each test binary.

/// A module for each curve, with its subject and the items that are given. `$tests` leads to `tests/`.
macro_rules! longa_curves {
    ($name:ident, $order:literal, $tests:literal, $($item:item)*) => {
        #[path = $tests]
        mod $name {
            use quadrille::longa::$name as module;

            #[allow(dead_code, reason = "each test binary uses a part")]
            const NAME: &str = stringify!($name);
            pub(crate) const ORDER: &str = $order;

            #[path = "generic/common.rs"]
            mod common;
            #[path = "subjects/longa.rs"]
            mod subject;
            $($item)*
        }
    };
    (in $tests:literal: $($item:item)*) => {
        longa_curves!(jac256189, "19999999999999999999999999999999cc6bd10647eac1cb50d2ffe01b869d35", $tests, $($item)*);
        longa_curves!(ted256189, "40000000000000000000000000000000304447e4b9c528a59da0c73c6565e08d", $tests, $($item)*);
        longa_curves!(jac1271gls, "3ffffffffffffffffffffffffffffffe09c5f010948d9d930e79156d8ba3caf5", $tests, $($item)*);
        longa_curves!(ted1271gls, "fffffffffffffffffffffffffffffffa6261414c0dc87d3ce9b68e3b09e01a5", $tests, $($item)*);
    };
}
