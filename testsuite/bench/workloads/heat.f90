! A workload in Fortran: the steady temperature of a heated plate, by
! conjugate gradients.
module plate
  implicit none
  private
  public :: solve
  integer, parameter :: dp = kind(1d0)

contains

  subroutine laplacian(field, image)
    real(dp), intent(in) :: field(:, :)
    real(dp), intent(inout) :: image(:, :)
    integer :: i, j
    do j = 2, size(field, 2) - 1
      do i = 2, size(field, 1) - 1
        image(i, j) = 4 * field(i, j) - field(i - 1, j) - field(i + 1, j) &
                      - field(i, j - 1) - field(i, j + 1)
      end do
    end do
  end subroutine

  real(dp) function inner(a, b)
    real(dp), intent(in) :: a(:, :), b(:, :)
    inner = sum(a * b)
  end function

  ! HEAT is zero along the edge.
  subroutine solve(heat, temperature, steps)
    real(dp), intent(in) :: heat(:, :)
    real(dp), intent(out) :: temperature(:, :)
    integer, intent(in) :: steps
    real(dp), allocatable :: residual(:, :), direction(:, :), image(:, :)
    real(dp) :: error, last_error, stride
    integer :: step

    allocate(residual, direction, image, source=heat)
    temperature = 0
    error = inner(residual, residual)
    do step = 1, steps
      call laplacian(direction, image)
      stride = error / inner(direction, image)
      temperature = temperature + stride * direction
      residual = residual - stride * image
      last_error = error
      error = inner(residual, residual)
      direction = residual + error / last_error * direction
    end do
  end subroutine
end module

program main
  use plate
  implicit none
  integer, parameter :: side = 640
  double precision, allocatable :: heat(:, :), temperature(:, :)

  allocate(heat(side, side), temperature(side, side), source=0d0)
  heat(100:200, 150:400) = 1
  call solve(heat, temperature, 1000)
  print *, maxval(temperature)
end program
