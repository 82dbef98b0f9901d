// Quicksort with no branch that depends on a comparison: whole vectors are partitioned by a permutation from
// a table, and short ranges go through a bitonic network.
#include "runtime/kernels/Sorting.h"

#include "runtime/kernels/Features.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <immintrin.h>
#include <limits>
#include <utility>

namespace jaot {
namespace {

constexpr size_t vectorSize = 32;
constexpr size_t mostVectorsInNetwork = 16;
/// Vectors that are read from one end at a time.
constexpr ptrdiff_t vectorsPerStep = 4;

/// For each mask of 32-bit lanes, the order that puts the unset ones first: a lane's index in each four bits.
constexpr std::array<uint32_t, 256> partitionOrders = [] {
  std::array<uint32_t, 256> orders{};
  for (uint32_t mask = 0; mask < orders.size(); ++mask)
    for (uint32_t pass = 0, place = 0; pass < 2; ++pass)
      for (uint32_t lane = 0; lane < 8; ++lane)
        if ((mask >> lane & 1) == pass)
          orders[mask] |= lane << 4 * place++;
  return orders;
}();

template <class T, class LaneIndices = std::make_index_sequence<vectorSize / sizeof(T)>>
class Sorter;

template <class T, size_t... Lane>
class Sorter<T, std::index_sequence<Lane...>> {
public:
  [[JAOT_AVX2]] static void sort(T *begin, T *end, int depthLeft) {
    while (end - begin > longestNetwork) {
      if (depthLeft-- == 0) {
        std::make_heap(begin, end);
        return std::sort_heap(begin, end);
      }
      T pivot = choosePivot(begin, end);
      T *middle = partition(begin, end, pivot);
      if (middle == end) { // The pivot is the largest, and there may be many of it.
        end = pivot == std::numeric_limits<T>::min() ? begin : partition(begin, end, pivot - 1);
      } else {
        sort(begin, middle, depthLeft);
        begin = middle;
      }
    }
    sortShort<mostVectorsInNetwork>(begin, end - begin);
  }

private:
  using Vector [[gnu::vector_size(vectorSize)]] = T;
  static constexpr ptrdiff_t lanes = sizeof...(Lane);
  static constexpr ptrdiff_t longestNetwork = mostVectorsInNetwork * lanes;

  [[JAOT_AVX2]] static Vector load(const T *from) {
    Vector vector;
    std::memcpy(&vector, from, sizeof(vector));
    return vector;
  }

  /// Puts each two elements in order whose indices differ by an exclusive or with Distance.
  template <size_t Distance, size_t Count>
  [[JAOT_AVX2, gnu::always_inline]] static void exchange(Vector (&vectors)[Count]) {
    constexpr size_t across = Distance / lanes;
#pragma GCC unroll 16
    for (size_t index = 0; index < Count; ++index) {
      if ((index ^ across) < index)
        continue;
      Vector &other = vectors[index ^ across];
      Vector partner = __builtin_shufflevector(other, other, (Lane ^ Distance % lanes)...);
      Vector low = vectors[index] < partner ? vectors[index] : partner;
      Vector high = vectors[index] < partner ? partner : vectors[index];
      if constexpr (across == 0) {
        vectors[index] =
            __builtin_shufflevector(low, high, ((Lane ^ Distance) < Lane ? lanes + Lane : Lane)...);
      } else {
        vectors[index] = low;
        other = __builtin_shufflevector(high, high, (Lane ^ Distance % lanes)...);
      }
    }
  }

  template <size_t Distance, size_t Count>
  [[JAOT_AVX2, gnu::always_inline]] static void finishMerge(Vector (&vectors)[Count]) {
    if constexpr (Distance > 0) {
      exchange<Distance>(vectors);
      finishMerge<Distance / 2>(vectors);
    }
  }

  template <size_t RunLength, size_t Count>
  [[JAOT_AVX2, gnu::always_inline]] static void sortRuns(Vector (&vectors)[Count]) {
    if constexpr (RunLength > 1) {
      sortRuns<RunLength / 2>(vectors);
      exchange<RunLength - 1>(vectors);
      finishMerge<RunLength / 4>(vectors);
    }
  }

  template <size_t Count>
  [[JAOT_AVX2]] static void sortShort(T *elements, ptrdiff_t length) {
    if constexpr (Count > 1)
      if (length <= ptrdiff_t{Count / 2} * lanes)
        return sortShort<Count / 2>(elements, length);
    Vector vectors[Count];
    Vector present[Count];
    for (size_t index = 0; index < Count; ++index) {
      present[index] =
          Vector{static_cast<T>(Lane)...} + static_cast<T>(index * lanes) < static_cast<T>(length);
      auto loaded = Vector(
          _mm256_maskload_epi32(reinterpret_cast<int *>(elements + index * lanes), __m256i(present[index])));
      vectors[index] = loaded | (~present[index] & std::numeric_limits<T>::max());
    }
    sortRuns<Count * lanes>(vectors);
    std::memcpy(elements, vectors, length * sizeof(T));
  }

  [[JAOT_AVX2]] static T choosePivot(const T *begin, const T *end) {
    ptrdiff_t gap = (end - begin) / (2 * lanes);
    const T *first = begin + gap / 2;
    Vector samples[] = {{first[Lane * gap]...}, {first[(lanes + Lane) * gap]...}};
    sortRuns<2 * lanes>(samples);
    return samples[1][0];
  }

  /// Writes a whole vector at both ends of the free space, and keeps the wanted part of each.
  [[JAOT_AVX2, gnu::always_inline]] static void distribute(Vector vector, T bound, T *&low, T *&high) {
    auto isHigh = static_cast<unsigned>(_mm256_movemask_ps(__m256(vector > bound)));
    __m256i order = _mm256_srlv_epi32(_mm256_set1_epi32(static_cast<int>(partitionOrders[isHigh])),
                                      _mm256_setr_epi32(0, 4, 8, 12, 16, 20, 24, 28));
    __m256i ordered = _mm256_permutevar8x32_epi32(__m256i(vector), order);
    std::memcpy(low, &ordered, sizeof(ordered));
    std::memcpy(high - lanes, &ordered, sizeof(ordered));
    ptrdiff_t highCount = std::popcount(isHigh) / (8 / lanes);
    low += lanes - highCount;
    high -= highCount;
  }

  /// Returns where the elements above the bound begin. Both ends are set aside first, to make room; then
  /// reading from the end with less room leaves enough at both, whichever way the elements go.
  [[JAOT_AVX2]] static T *partition(T *begin, T *end, T bound) {
    constexpr ptrdiff_t step = vectorsPerStep * lanes;
    T aside[3 * step];
    std::memcpy(aside, begin, step * sizeof(T));
    std::memcpy(aside + step, end - step, step * sizeof(T));
    T *low = begin;
    T *high = end;
    T *unread = begin + step;
    T *unreadEnd = end - step;
    while (unreadEnd - unread >= step) {
      bool isLeft = unread - low <= high - unreadEnd;
      const T *source = isLeft ? unread : unreadEnd - step;
      unread += isLeft ? step : 0;
      unreadEnd -= isLeft ? 0 : step;
      Vector vectors[vectorsPerStep];
      for (ptrdiff_t index = 0; index < vectorsPerStep; ++index)
        vectors[index] = load(source + index * lanes);
      for (Vector vector : vectors)
        distribute(vector, bound, low, high);
    }

    // From here on all that lies between is free. The last vector fits it exactly.
    std::memcpy(aside + 2 * step, unread, step * sizeof(T));
    const T *next = aside;
    for (; (high - low) % lanes != 0; ++next) {
      *low = high[-1] = *next;
      high -= *next > bound;
      low += *next <= bound;
    }
    for (; low != high; next += lanes)
      distribute(load(next), bound, low, high);
    return low;
  }
};

/// Makes floating-point numbers compare as integers, and undoes that.
template <class T>
[[JAOT_AVX2]] void flipNegatives(T *begin, T *end) {
  for (; begin != end; ++begin)
    *begin ^= *begin < 0 ? std::numeric_limits<T>::max() : 0;
}

template <class T>
void sortAs(Array &array, jint from, jint end, bool isFloating) {
  T *elements = static_cast<PrimitiveArray<T> &>(array).data();
  if (isFloating)
    flipNegatives(elements + from, elements + end);
  Sorter<T>::sort(elements + from, elements + end, 2 * std::bit_width(static_cast<unsigned>(end - from)));
  if (isFloating)
    flipNegatives(elements + from, elements + end);
}

} // namespace

bool sortInVectors(Array &array, Type element, jint from, jint end) {
  if (sizeShiftOf(element) < sizeShiftOf(Type::Int) || !hasFeature(Feature::Avx2))
    return false;
  if (element == Type::Int || element == Type::Float)
    sortAs<jint>(array, from, end, element == Type::Float);
  else
    sortAs<jlong>(array, from, end, element == Type::Double);
  return true;
}

extern "C" KernelResult jaotKernelSortShort(Array *array, jint from, jint end) {
  constexpr jint shortest = 6;
  bool isSorted = array && from >= 0 && end <= array->length && end >= from && end - from >= shortest &&
                  sortInVectors(*array, array->klass->elementType, from, end);
  return isSorted ? 0 : declined;
}

} // namespace jaot
