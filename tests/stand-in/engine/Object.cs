using System;
using System.Collections;

namespace UnityEngine
{
    // A destroyed object stays reachable and keeps its fields. It equals null, and throws when the
    // engine is asked about it.
    public class Object
    {
        IntPtr m_CachedPtr = (IntPtr)0x100000000;

        public string name => Live.GetType().Name;

        protected Object Live => this ? this : throw new NullReferenceException("The object has been destroyed");

        protected virtual void OnDestroyed() { }

        public static void Destroy(Object victim)
        {
            if (!victim)
                return;

            victim.OnDestroyed();
            victim.m_CachedPtr = IntPtr.Zero;
        }

        public static implicit operator bool(Object value) => (object)value != null && value.m_CachedPtr != IntPtr.Zero;
        public static bool operator ==(Object a, Object b) => (object)a == null ? !b : (object)b == null ? !a : ReferenceEquals(a, b);
        public static bool operator !=(Object a, Object b) => !(a == b);
        public override bool Equals(object other) => this == other as Object;
        public override int GetHashCode() => base.GetHashCode();
    }

    public class WaitForEndOfFrame { }

    public class Coroutine
    {
        internal Object Owner;
        internal IEnumerator Routine;
        internal int Frame;
    }

    public class MonoBehaviour : Object
    {
        public Coroutine StartCoroutine(string method) => null;
        public Coroutine StartCoroutine(IEnumerator routine) => PlayerLoop.Run(new Coroutine { Owner = Live, Routine = routine });
    }
}
