//! The curves on which standards encode points.

use quadrille_field::{Bit, Fe, FieldBackend};

use super::curve::EdwardsCurve;
use super::point::Point;
use crate::curve::{BackendFor, Element, Integer, Scalar};

/// A curve of RFC 8032.
///
/// Points are encoded on the RFC's curve, and computed with on the *working* curve, which has
/// a = -1. Where the two differ, these are the isogenies between them.
pub trait StandardCurve: EdwardsCurve {
    /// A point of the RFC's curve with this y, in each lane that has one.
    fn lift<B: BackendFor<Self>>(y: &Fe<B>) -> Lifted<B>;

    /// From x and y on the RFC's curve to x and y on the working curve. It takes only points of
    /// small order to points of small order.
    #[inline(always)]
    fn import(point: &[Element<Self>; 2]) -> [Element<Self>; 2] {
        *point
    }

    /// From the working curve to X, Y and Z on the RFC's. It takes the tables' base point to the RFC's.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn export<B: BackendFor<Self>>(point: &Point<Self, B>) -> [Fe<B>; 3] {
        [point.x, point.y, point.z]
    }

    /// [`export`](Self::export) of one stored point.
    #[inline(always)]
    fn export_stored(&[x, y, z, _]: &[Integer<Self>; 4]) -> [Integer<Self>; 3] {
        [x, y, z]
    }

    /// The multiple of the tables' base point that [`import`](Self::import) takes k·B to.
    #[inline(always)]
    fn import_scalar(k: Scalar<Self>) -> Scalar<Self> {
        k
    }
}

/// What [`StandardCurve::lift`] finds in each lane.
pub struct Lifted<B: FieldBackend> {
    /// Either x, on the RFC's curve.
    pub x: Fe<B>,
    /// Whether there is one. If not, the other fields mean nothing.
    pub is_point: B::Lanes<Bit>,
    /// The point on the working curve.
    pub imported: [Fe<B>; 2],
}
