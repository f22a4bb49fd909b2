//! The `ml-kem` crate as rustls's groups. That crate wipes its keys, which are on the heap, and the
//! guard wipes the stack and the registers that it used.

use ml_kem::{B32, Decapsulate, DecapsulationKey, EncapsulationKey, KeyExport, Seed};
use ml_kem::{MlKem768, MlKem1024};
use quadrille_platform::Task;
use rustls::crypto::{ActiveKeyExchange, CompletedKeyExchange, SharedSecret, SupportedKxGroup};
use rustls::{Error, NamedGroup};

use crate::exchange::INVALID_SHARE;
use crate::{BUILD, Group};

pub(crate) static ML_KEM_768: Group = &MlKem(MlKem768);
pub(crate) static ML_KEM_1024: Group = &MlKem(MlKem1024);

#[derive(Debug)]
struct MlKem<P>(P);

/// A client that waits for the server's ciphertext.
struct Client<K> {
    key: K,
    share: Vec<u8>,
}

/// The bytes of the public matrix, by which the depth of the stack goes.
const fn matrix(rank: usize) -> usize {
    rank * rank * size_of::<[u16; 256]>()
}

fn random<T: Default + AsMut<[u8]>>() -> Result<T, Error> {
    let mut bytes = T::default();
    getrandom::fill(bytes.as_mut()).or(Err(Error::FailedToGetRandomBytes))?;
    Ok(bytes)
}

/// A macro, since the crate's keys are bounded by a trait that it does not export.
macro_rules! parameter_set {
    ($set:ty, $name:expr, rank $rank:literal) => {
        impl SupportedKxGroup for MlKem<$set> {
            fn start(&self) -> Result<Box<dyn ActiveKeyExchange>, Error> {
                BUILD.guard(Task::MlKemKey(matrix($rank)), || {
                    let key = DecapsulationKey::<$set>::from_seed(random::<Seed>()?);
                    let share = key.encapsulation_key().to_bytes().to_vec();
                    Ok(Box::new(Client { key, share }) as _)
                })
            }

            fn start_and_complete(&self, share: &[u8]) -> Result<CompletedKeyExchange, Error> {
                let key = share.try_into().or(Err(INVALID_SHARE))?;
                // This makes the modulus check of FIPS 203, section 7.2.
                let key = EncapsulationKey::<$set>::new(key).or(Err(INVALID_SHARE))?;
                BUILD.guard(Task::MlKem(matrix($rank)), || {
                    // The crate's randomized calls have no way to report a failing generator.
                    let (ciphertext, secret) = key.encapsulate_deterministic(&random::<B32>()?);
                    let (pub_key, secret) = (ciphertext.to_vec(), secret.as_slice().into());
                    Ok(CompletedKeyExchange { group: $name, pub_key, secret })
                })
            }

            fn name(&self) -> NamedGroup {
                $name
            }
        }

        impl ActiveKeyExchange for Client<DecapsulationKey<$set>> {
            fn complete(self: Box<Self>, share: &[u8]) -> Result<SharedSecret, Error> {
                let ciphertext = share.try_into().or(Err(INVALID_SHARE))?;
                Ok(BUILD.guard(Task::MlKem(matrix($rank)), || {
                    self.key.decapsulate(ciphertext).as_slice().into()
                }))
            }

            fn pub_key(&self) -> &[u8] {
                &self.share
            }

            fn group(&self) -> NamedGroup {
                $name
            }
        }
    };
}

parameter_set!(MlKem768, NamedGroup::MLKEM768, rank 3);
parameter_set!(MlKem1024, NamedGroup::MLKEM1024, rank 4);
