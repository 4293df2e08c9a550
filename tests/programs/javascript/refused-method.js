"a".normalize();
