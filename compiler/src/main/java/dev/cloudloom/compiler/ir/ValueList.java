package dev.cloudloom.compiler.ir;

import java.util.AbstractList;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.RandomAccess;

/**
 * The unmodifiable list that the IR hands out. Passes spend much of their time reading lists of
 * values, and the quick JIT compiler inlines those calls only where it can see the list's class.
 */
public final class ValueList extends AbstractList<Value> implements RandomAccess {
  static final ValueList EMPTY = new ValueList();

  final Value[] array;

  /** Takes over the array. */
  ValueList(Value... array) {
    this.array = array;
  }

  static ValueList copyOf(List<Value> values) {
    if (values instanceof ValueList list) {
      return list;
    }
    Value[] array = new Value[values.size()];
    for (int i = 0; i < array.length; i++) {
      array[i] = values.get(i);
    }
    return array.length == 0 ? EMPTY : new ValueList(array);
  }

  @Override
  public int size() {
    return array.length;
  }

  @Override
  public boolean isEmpty() {
    return array.length == 0;
  }

  @Override
  public Value get(int index) {
    return array[index];
  }

  @Override
  public Value getFirst() {
    return array.length == 0 ? super.getFirst() : array[0];
  }

  @Override
  public Value getLast() {
    return array.length == 0 ? super.getLast() : array[array.length - 1];
  }

  @Override
  public Iterator<Value> iterator() {
    return new Iterator<>() {
      private int index;

      @Override
      public boolean hasNext() {
        return index < array.length;
      }

      @Override
      public Value next() {
        if (!hasNext()) {
          throw new NoSuchElementException();
        }
        return array[index++];
      }
    };
  }

  @Override
  public boolean equals(Object other) {
    if (!(other instanceof ValueList that)) {
      return super.equals(other);
    } else if (array.length != that.array.length) {
      return false;
    }
    for (int i = 0; i < array.length; i++) {
      if (!array[i].equals(that.array[i])) {
        return false;
      }
    }
    return true;
  }

  @Override
  public int hashCode() {
    int hash = 1;
    for (Value value : array) {
      hash = 31 * hash + value.hashCode();
    }
    return hash;
  }
}
