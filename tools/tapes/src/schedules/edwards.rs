//! Sums and doubles of any points with XY = TZ, against those of [`Point`].

use quadrille_curve::edwards::{EdwardsCurve, Entry, FourWay, Point, TwoWay};
use quadrille_curve::mul::PointOps;
use quadrille_curve::{BackendFor, Curve448, Curve25519};
use quadrille_field::Modulus;

use super::Identity;
use super::terms::{Term, element, formal, lanes, variables};

pub fn identities(all: &mut Vec<Identity>) {
    on::<Curve25519>(all, "Curve25519");
    on::<Curve448>(all, "Curve448");
}

fn on<C: EdwardsCurve>(all: &mut Vec<Identity>, curve: &str) {
    let name = |file: &str, variant: &str| format!("models/edwards/{file}/{curve}{variant}");
    extended::<C, _, TwoWay<C, _>>(all, name("two_way", ""), formal::<_, 2, false>());
    extended::<C, _, FourWay<C, _>>(all, name("four_way", ""), formal::<_, 4, false>());
    extended::<C, _, FourWay<C, _>>(all, name("four_way", ":late"), formal::<_, 4, true>());
}

fn apply<S: PointOps>(method: &str, [p, q]: &[S::Lanewise; 2], entry: &S::Entry) -> S::Lanewise {
    let (mut p, subtract) = (S::from_lane(p, 0), method.starts_with("sub"));
    match method {
        "add" | "sub" => p.add_assign(&S::from_lane(q, 0).addend(), subtract),
        "add_entry" | "sub_entry" => p.add_entry_vartime(entry, subtract),
        "double" => p.double_assign(1),
        // A schedule may keep other lanes between doublings than it ends with.
        _ => p.double_assign(2),
    }
    p.to_point()
}

fn extended<C, B, S>(all: &mut Vec<Identity>, name: String, on: B)
where
    C: EdwardsCurve,
    B: BackendFor<C>,
    S: PointOps<Curve = C, Backend = B, Entry = Entry<C>, Lanewise = Point<C, B>>,
{
    for method in ["add", "sub", "add_entry", "sub_entry", "double", "double_twice"] {
        let points = [(); 2].map(|()| {
            let [x, y, z] = variables();
            let [x, y, t, z] = [x * z, y * z, x * y * z, z].map(|it| element(on, &[it]));
            Point::new(x, y, t, z)
        });
        let entry = variables().map(Term::stored);
        let results = [apply::<Point<C, B>>, apply::<S>].map(|it| it(method, &points, &entry));
        let [formula, schedule] = results.map(|p| [p.x, p.y, p.t, p.z].map(|it| lanes(&it)[0]));
        let identity = Identity::new(format!("{name}/{method}"), &schedule, &formula);
        all.push(Identity { up_to_sign: true, ..identity.modulo(C::Field::MODULUS.as_ref()) });
    }
}
