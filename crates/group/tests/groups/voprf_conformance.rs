//! `voprf` on our groups gives the answers of RFC 9497, in all three modes.

use digest010::core_api::BlockSizeUser;
use digest010::{FixedOutput, HashMarker, Output, OutputSizeUser, Update, consts};
use quadrille_testkit::vectors::Value;

use crate::replay::Replay;

/// SHAKE256 with 64 bytes of output, as a hash of `digest` 0.10.
#[derive(Default)]
pub(crate) struct Shake256(shake::Shake256);

impl HashMarker for Shake256 {}

impl BlockSizeUser for Shake256 {
    type BlockSize = consts::U136;
}

impl OutputSizeUser for Shake256 {
    type OutputSize = consts::U64;
}

impl Update for Shake256 {
    fn update(&mut self, bytes: &[u8]) {
        shake::Update::update(&mut self.0, bytes);
    }
}

impl FixedOutput for Shake256 {
    fn finalize_into(self, out: &mut Output<Self>) {
        shake::ExtendableOutput::finalize_xof_into(self.0, out);
    }
}

/// The members of a batch, which commas separate.
fn members(value: &Value) -> Vec<Vec<u8>> {
    value.as_str().unwrap().split(',').map(|it| hex::decode(it).unwrap()).collect()
}

/// A generator from which the suite draws this scalar.
fn drawing(scalar: &[u8], is_big_endian: bool) -> Replay {
    let zeros = &vec![0; scalar.len()][..];
    Replay(if is_big_endian { [zeros, scalar] } else { [scalar, zeros] }.concat())
}

/// A case of a verifiable mode. `$info` is the last argument of each call, if the mode has one.
macro_rules! verifiable {
    ($client:ident $server:ident, $keys:ident $case:ident $drawing:ident $(, $info:expr)?) => {{
        let server = voprf::$server::<Suite>::new_from_seed(&$keys.0, &$keys.1).unwrap();
        let (inputs, blinds) = (members(&$case["Input"]), members(&$case["Blind"]));
        let blinded = inputs.iter().zip(&blinds).map(|(input, blind)| {
            let blinded = voprf::$client::<Suite>::blind(input, &mut $drawing(blind)).unwrap();
            (blinded.state, blinded.message)
        });
        let (clients, requests): (Vec<_>, Vec<_>) = blinded.unzip();
        let mut nonce = $drawing(&bytes(&$case["Proof"]["r"]));
        let reply = server.batch_blind_evaluate(&mut nonce, &requests $(, $info)?).unwrap();
        assert_eq!(reply.proof.serialize()[..], bytes(&$case["Proof"]["proof"]));
        (inputs, clients, reply, server.get_public_key())
    }};
}

macro_rules! suite {
    ($module:ident, $id:literal, $hash:path, $point:ident, $scalar:ident, $is_big_endian:literal) => {
        #[path = "../../examples/voprf"]
        mod $module {
            mod suite;

            use digest010::consts::{$point as PointLength, $scalar as ScalarLength};
            use quadrille::$module::{Point, Scalar};
            use quadrille_testkit::vectors::{self, bytes, cases};
            use $hash as Hash;

            use super::members;
            use suite::Suite;

            const ID: &str = $id;

            #[test]
            #[ignore = "needs QUADRILLE_VECTORS"]
            fn gives_the_answers() {
                let (answers, mut modes) = (vectors::json("oprf/allVectors.json"), Vec::new());
                let drawing = |scalar: &[u8]| super::drawing(scalar, $is_big_endian);
                for answers in cases(&answers).iter().filter(|it| it["identifier"] == ID) {
                    let keys = (bytes(&answers["seed"]), bytes(&answers["keyInfo"]));
                    modes.push(answers["mode"].as_u64().unwrap());
                    for case in cases(&answers["vectors"]) {
                        let outputs: Vec<_> = if answers["mode"] == 0 {
                            let server = voprf::OprfServer::<Suite>::new_from_seed(&keys.0, &keys.1).unwrap();
                            let (input, mut blind) = (bytes(&case["Input"]), drawing(&bytes(&case["Blind"])));
                            let client = voprf::OprfClient::blind(&input, &mut blind).unwrap();
                            let reply = server.blind_evaluate(&client.message);
                            assert_eq!(reply.serialize()[..], bytes(&case["EvaluationElement"]));
                            vec![client.state.finalize(&input, &reply)]
                        } else if answers["mode"] == 1 {
                            let (inputs, clients, reply, key) = verifiable!(VoprfClient VoprfServer, keys case drawing);
                            voprf::VoprfClient::batch_finalize(&inputs, &clients, &reply.messages, &reply.proof, key).unwrap().collect()
                        } else {
                            let info = bytes(&case["Info"]);
                            let (inputs, clients, reply, key) = verifiable!(PoprfClient PoprfServer, keys case drawing, Some(&info));
                            let inputs = inputs.iter().map(Vec::as_slice);
                            voprf::PoprfClient::batch_finalize(inputs, &clients, &reply.messages, &reply.proof, key, Some(&info)).unwrap().collect()
                        };
                        let outputs: Vec<_> = outputs.into_iter().map(|it| it.unwrap().to_vec()).collect();
                        assert_eq!(outputs, members(&case["Output"]));
                    }
                }
                assert_eq!(modes, [0, 1, 2]);
            }
        }
    };
}

suite!(ristretto255, "ristretto255-SHA512", sha2010::Sha512, U32, U32, false);
suite!(decaf448, "decaf448-SHAKE256", super::Shake256, U56, U56, false);
suite!(p256, "P256-SHA256", sha2010::Sha256, U33, U32, true);
suite!(p384, "P384-SHA384", sha2010::Sha384, U49, U48, true);
