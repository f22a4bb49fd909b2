//! A user's own store: shared, failing, damaged and rolled back.

use std::sync::{Arc, Mutex, MutexGuard};
use std::{error::Error as _, io, thread};

use quadrille_xmss::{Engine, Error, MemoryStore, SigningKey, StateStore, StoreError};

use crate::common::{SMALL, counting_seed, key_in, set, skip};
use crate::ledger::{self, Ledger};

/// A row of a database, with a handle for each signer.
#[derive(Clone, Default)]
struct Database(Arc<Mutex<Row>>);

#[derive(Clone, Default)]
struct Row {
    key: Option<Vec<u8>>,
    index: Vec<u8>,
    cache: Vec<u8>,
    swaps: usize,
    pages: usize,
    /// Each call has a step before its effect and one after. One of them can fail.
    steps: usize,
    failing_step: Option<usize>,
    failing_cache: bool,
    refusing_swaps: bool,
}

impl Database {
    fn with_key(name: &str) -> Self {
        key_in(name, Self::default()).into_store()
    }

    fn row(&self) -> MutexGuard<'_, Row> {
        self.0.lock().unwrap()
    }

    fn open(&self) -> Result<SigningKey<Self>, Error> {
        SigningKey::open(self.clone())
    }

    fn call<T>(&self, effect: impl FnOnce(&mut Row) -> T) -> Result<T, StoreError> {
        let step = |row: &mut Row| {
            row.steps += 1;
            if row.failing_step == Some(row.steps) {
                Err(io::Error::other("no link"))
            } else {
                Ok(())
            }
        };
        let mut row = self.row();
        step(&mut row)?;
        let result = effect(&mut row);
        step(&mut row)?;
        Ok(result)
    }
}

impl StateStore for Database {
    fn create(&mut self, key: &[u8], index: &[u8], cache: &[u8]) -> Result<bool, StoreError> {
        self.call(|row| {
            let empty = row.key.is_none();
            if empty {
                (row.key, row.index, row.cache) = (Some(key.into()), index.into(), cache.into());
            }
            empty
        })
    }

    fn load_key(&mut self) -> Result<Option<Vec<u8>>, StoreError> {
        self.call(|row| row.key.clone())
    }

    fn load_index(&mut self) -> Result<Vec<u8>, StoreError> {
        self.call(|row| row.index.clone())
    }

    fn compare_and_swap_index(&mut self, old: &[u8], new: &[u8]) -> Result<bool, StoreError> {
        self.call(|row| {
            let unchanged = row.index == old && !row.refusing_swaps;
            if unchanged {
                (row.index, row.swaps) = (new.into(), row.swaps + 1);
            }
            unchanged
        })
    }

    fn load_cache(&mut self) -> Result<Vec<u8>, StoreError> {
        self.call(|row| row.cache.clone())
    }

    fn write_cache(&mut self, offset: usize, page: &[u8]) -> Result<(), StoreError> {
        if self.row().failing_cache {
            return Err("the cache is full".into());
        }
        self.call(|row| {
            row.pages += 1;
            if let Some(place) = row.cache.get_mut(offset..offset + page.len()) {
                place.copy_from_slice(page);
            }
        })
    }
}

/// Creates, signs, reserves and reopens, going on after an error as a service would.
fn life(database: &Database, ledger: &mut Ledger) -> Vec<Error> {
    let mut errors = Vec::new();
    let (set, mut kept) = (set("XMSSMT-SHA2_20/4_192"), |error| errors.push(error));
    let created = SigningKey::from_seed_hazmat(set, &counting_seed(set), database.clone());
    if created.map_err(&mut kept).is_err() && database.row().key.is_none() {
        key_in("XMSSMT-SHA2_20/4_192", database.clone());
    }
    for _ in 0..2 {
        let Ok(mut key) = database.open().map_err(&mut kept) else { continue };
        for i in 0..4 {
            if i == 2 {
                key.reserve(3).unwrap_or_else(&mut kept);
            }
            ledger::sign(&mut key).map(|entry| _ = ledger.enter(entry)).unwrap_or_else(&mut kept);
        }
    }
    errors
}

#[test]
fn a_failure_at_each_step_reaches_the_caller_and_repeats_no_index() {
    let undisturbed = Database::default();
    assert!(life(&undisturbed, &mut Ledger::default()).is_empty());
    let Row { steps, swaps, pages, .. } = *undisturbed.row();
    assert!(swaps > 0 && pages > 0, "every kind of write is among the steps");
    for step in 1..=steps {
        let (database, mut ledger) = (Database::default(), Ledger::default());
        database.row().failing_step = Some(step);
        let [error] = &life(&database, &mut ledger)[..] else { panic!("step {step}: one error") };
        assert_eq!(error.to_string(), "the state store failed: no link");
        assert!(error.source().unwrap().is::<io::Error>());
        ledger.sign(&mut database.open().unwrap());
    }
}

#[test]
fn the_index_is_stored_before_the_signature_is_made_and_a_block_takes_one_write() {
    let database = Database::with_key(SMALL);
    let mut key = database.open().unwrap();
    let signer = key.signer().unwrap();
    assert_eq!(database.open().unwrap().remaining(), (1 << 20) - 1);
    signer.finish().unwrap();

    key.reserve(40).unwrap();
    (0..40).for_each(|_| drop(key.sign(b"").unwrap()));
    assert_eq!(database.row().swaps, 2);
    key.sign(b"").unwrap();
    assert_eq!(database.row().swaps, 3);
}

#[test]
fn retrying_against_a_failing_cache_wastes_no_index() {
    let database = Database::with_key(SMALL);
    let mut key = skip(Engine::new(), database.open().unwrap(), 100);
    database.row().failing_cache = true;
    (0..5).for_each(|_| assert!(matches!(key.sign(b""), Err(Error::Store(_)))));
    database.row().failing_cache = false;
    assert_eq!(Ledger::default().sign(&mut key), 100);
}

#[test]
fn two_signers_race_on_one_store() {
    for name in ["XMSS-SHA2_10_192", SMALL] {
        let database = Database::with_key(name);
        let run = |mut key: SigningKey<Database>, block: u64| {
            let mut entries = Vec::new();
            while entries.len() < 150 {
                entries.push(ledger::sign(&mut key).unwrap());
                if entries.len() % 20 == 0 {
                    key.reserve(block).unwrap();
                }
            }
            entries
        };
        let keys = [0, 7].map(|block| (database.open().unwrap(), block));
        let mut ledger = Ledger::default();
        thread::scope(|scope| {
            for thread in keys.map(|(key, block)| scope.spawn(move || run(key, block))) {
                thread.join().unwrap().into_iter().for_each(|entry| _ = ledger.enter(entry));
            }
        });
        assert_eq!(ledger.len(), 300);
    }
}

#[test]
fn a_signer_follows_another_however_far() {
    let (database, mut ledger) = (Database::with_key(SMALL), Ledger::default());
    let [mut a, mut b] = [(); 2].map(|()| database.open().unwrap());
    for turn in 0..20 {
        assert_eq!([ledger.sign(&mut a), ledger.sign(&mut b)], [2 * turn, 2 * turn + 1]);
    }
    a.reserve(1000).unwrap();
    assert_eq!([ledger.sign(&mut a), ledger.sign(&mut b)], [40, 1040]);
    b.reserve(1).unwrap();
    // Its block cannot grow past the other's, so it takes a new one.
    a.reserve(1001).unwrap();
    assert_eq!([ledger.sign(&mut a), ledger.sign(&mut b)], [1042, 1041]);
}

#[test]
fn the_loser_of_a_race_to_create_gets_no_key() {
    let database = Database::default();
    let generator = quadrille_xmss::KeyGenerator::new(set(SMALL)).on_progress(|done, total| {
        if done == total {
            key_in(SMALL, database.clone());
        }
        std::ops::ControlFlow::Continue(())
    });
    assert!(matches!(generator.generate(database.clone()), Err(Error::KeyExists)));
}

#[test]
fn an_open_key_notices_a_restored_backup() {
    let database = Database::with_key(SMALL);
    let (mut key, backup) = (database.open().unwrap(), database.row().clone());
    key.sign(b"").unwrap();
    *database.row() = backup;
    for _ in 0..2 {
        assert!(matches!(key.sign(b""), Err(Error::RolledBack { was: 1, now: 0 })));
    }
}

#[test]
fn a_store_that_refuses_a_matching_swap_is_blamed() {
    let database = Database::with_key(SMALL);
    database.row().refusing_swaps = true;
    let error = database.open().unwrap().sign(b"").unwrap_err();
    assert!(matches!(error, Error::Store(cause) if cause.to_string().contains("refused to swap")));
}

#[test]
fn damage_to_any_byte_of_the_key_or_the_index_is_refused() {
    let database = Database::with_key(SMALL);
    database.open().unwrap().reserve(0x0303).unwrap();
    let whole = database.row().clone();
    let error_after = |change: &dyn Fn(&mut Row)| {
        *database.row() = whole.clone();
        change(&mut database.row());
        database.open().unwrap_err().to_string()
    };
    for at in 0..whole.key.as_ref().unwrap().len() {
        let expected = if at < 3 { "newer" } else { "damaged in its key" };
        assert!(error_after(&|row| row.key.as_mut().unwrap()[at] ^= 1).contains(expected), "{at}");
        assert!(error_after(&|row| row.key.as_mut().unwrap().truncate(at)).contains("its key"));
    }
    for at in 0..whole.index.len() {
        assert!(error_after(&|row| row.index[at] ^= 1).contains("damaged in its index"));
        assert!(error_after(&|row| row.index.truncate(at)).contains("damaged in its index"));
    }
    let other = SigningKey::generate(set(SMALL), Database::default()).unwrap().into_store();
    assert!(error_after(&|row| row.index = other.row().index.clone()).contains("its index"));
}

#[test]
fn a_bad_cache_never_changes_a_signature() {
    let database = Database::with_key(SMALL);
    let stale = database.row().cache.clone();
    skip(Engine::new(), database.open().unwrap(), 2100).sign(b"").unwrap();
    let whole = database.row().clone();
    let expected = database.open().unwrap().sign(b"message").unwrap();
    let other = SigningKey::generate(set(SMALL), Database::default()).unwrap().into_store();

    let mut caches = vec![Vec::new(), stale, other.row().cache.clone(), whole.cache[..1500].into()];
    caches.push([&whole.cache[1024..], &whole.cache[..1024]].concat());
    for page in (0..whole.cache.len()).step_by(1024) {
        // The count, a root of another subtree than the one in use, and the checksum.
        for at in [0, 3, 4 + 7 * 32, 1023] {
            caches.push(whole.cache.clone());
            caches.last_mut().unwrap()[page + at] ^= 1;
        }
    }
    for cache in caches {
        *database.row() = Row { cache, ..whole.clone() };
        assert_eq!(database.open().unwrap().sign(b"message").unwrap(), expected);
    }
}

#[test]
fn the_memory_store_keeps_the_contract() {
    let mut store: Box<dyn StateStore> = Box::new(MemoryStore::default());
    assert_contract(&mut store);
}

/// What every store must do, on one that is empty.
pub(crate) fn assert_contract(store: &mut impl StateStore) {
    assert!(store.load_key().unwrap().is_none() && store.load_index().is_err());
    assert!(store.create(b"key", b"0", b"cache").unwrap());
    assert!(!store.create(b"other", b"5", b"").unwrap());
    assert!(!store.compare_and_swap_index(b"5", b"6").unwrap());
    assert!(store.compare_and_swap_index(b"0", b"1").unwrap());
    assert!(!store.compare_and_swap_index(b"0", b"2").unwrap());
    store.write_cache(3, b"ti").unwrap();
    assert!(store.write_cache(4, b"ti").is_err() && store.write_cache(usize::MAX, b"x").is_err());
    assert_eq!(store.load_key().unwrap().unwrap(), b"key");
    assert_eq!(store.load_index().unwrap(), b"1");
    assert_eq!(store.load_cache().unwrap(), b"cacti");
}
